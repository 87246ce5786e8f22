import type { NoteVersion } from "../../protocol.gen";
import { h } from "../../shared/ui/dom";
import { count, dateAndTime, dotted } from "../../shared/ui/format";
import { worker } from "../../shared/ui/worker";
import { formDialog, openDialog } from "../parts/dialog";
import { listRow } from "../parts/list";
import { titleOf } from "./actions";
import type { Draft } from "./draft";

/** Lists a note's versions, each of which can be read and restored. */
export async function showHistory(draft: Draft): Promise<void> {
  await draft.save();
  const note = draft.note.value.id;
  const { versions } = await worker.call("note.history", { id: note });
  const current = versions?.find(({ setAside }) => !setAside);

  async function preview(version: NoteVersion): Promise<void> {
    const text = await worker.call("note.version", { note, id: version.id });
    dialog.close();
    const restored = await formDialog({
      title: titleOf(text),
      fields: [
        h("p", { class: "hint" }, dotted(dateAndTime(version.updated), authorOf(version))),
        h("pre", { class: "note-version", dir: "auto", tabindex: "0" }, text.body),
      ],
      action: "Restore",
      submit: () => draft.restore(text),
    });
    if (!restored) await showHistory(draft);
  }

  function row(version: NoteVersion): HTMLElement {
    const badge = (tone: string, words: string) => [h("span", { class: `badge ${tone}` }, words)];
    return listRow({
      title: dateAndTime(version.updated),
      meta: dotted(authorOf(version), count(version.length, "character")),
      open: () => preview(version),
      actions:
        version === current ? badge("good", "Current") : version.setAside ? badge("warn", "Set aside") : [],
    });
  }

  const list = h(
    "ul",
    { class: "list note-versions", "aria-label": "Versions" },
    ...(versions ?? []).map(row),
  );
  const dialog = openDialog("History", list);
}

function authorOf({ byAgent }: NoteVersion): string {
  return byAgent ? "The agent" : "You";
}
