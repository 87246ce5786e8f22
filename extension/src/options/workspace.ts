/** The folder that the agent works in. */

import { field, textField } from "../shared/settings/fields";
import { watchSettings } from "../shared/settings/store";
import { button, h, setText } from "../shared/ui/dom";
import { worker } from "../shared/ui/worker";

export function workspaceFields(): HTMLElement[] {
  const folder = textField({
    key: "workspace.folder",
    label: "Folder",
    hint: "Its full path. The model can read every file in it.",
  });
  const location = h("code", { id: "workspace-path" });
  const show = (open: boolean) =>
    worker.call("workspace.show", { open }).then(
      ({ path }) => setText(location, path),
      (error) => (open ? opener.feedback : folder.feedback).fail(error),
    );
  const open = button({}, "Open folder", () => {
    opener.feedback.say("");
    return show(true);
  });
  const opener = field(
    {
      key: "open-workspace",
      label: "Your files",
      hint: "What the agent replaces or removes is kept there, under “Earlier versions”.",
    },
    open,
    h("div", { class: "row" }, open, location),
  );
  folder.control.placeholder = "VoiceAgent’s own";
  watchSettings(() => void show(false));
  return [
    opener.element,
    folder.element,
    textField(
      {
        key: "workspace.quota_mb",
        label: "Quota, in megabytes",
        hint: "Past it, the agent saves nothing more.",
      },
      { inputmode: "numeric", class: "short" },
    ).element,
  ];
}
