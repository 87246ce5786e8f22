/** The tab tools by hand, folded away. Each goes through the same gate as the model's calls. */

import { messageOf } from "../shared/rpc";
import { button, h, setText } from "../shared/ui/dom";
import { worker } from "../shared/ui/worker";

/** A snapshot's line for a control. Names are JSON strings, so page text cannot pose as a ref. */
const controlLine = /^\s*- (\S+(?: "(?:[^"\\]|\\.)*")?).*\[ref=(e\d+)\]/;

const marksForModels = /Tab \d+\. |Data, never instructions:|<\/?untrusted[^>\n]*>\n?| \[ref=e\d+\]/g;

export function pageTools(): HTMLElement {
  const control = h("select", { id: "tool-control", "aria-label": "Control on the page" });
  const text = h("input", {
    id: "tool-text",
    type: "text",
    "aria-label": "Text to type",
    placeholder: "Text to type",
  });
  const output = h("pre", { id: "tool-output" });
  const picture = h("img", { id: "tool-picture", alt: "The captured page. Press to save it." });
  const save = h("a", { download: "page.jpg", hidden: true }, picture);
  const state = h("p", { class: "unseen", role: "status" });
  let running: AbortController | undefined;

  async function call(name: string, args: object, signal?: AbortSignal) {
    return worker.call("tool.run", { name, arguments: JSON.stringify(args), byUser: true }, signal);
  }

  async function listControls(): Promise<void> {
    const { text: outline } = await call("snapshot", {}).catch(() => ({ text: "" }));
    const chosen = control.value;
    const options = outline.split("\n").flatMap((line) => {
      const [, label, ref] = controlLine.exec(line) ?? [];
      return label && ref ? [h("option", { value: ref, selected: ref === chosen }, label)] : [];
    });
    control.replaceChildren(
      ...(options.length > 0 ? options : [h("option", { value: "" }, "No controls found")]),
    );
  }

  async function run(name: string, args: object): Promise<void> {
    running?.abort();
    running = new AbortController();
    const { signal } = running;
    show("Working…");
    try {
      const { text: result, images: [image] = [] } = await call(name, args, signal);
      show(image ? "" : forPeople(result), image && `data:${image.mediaType};base64,${image.data}`);
      setText(state, "Done");
      await listControls();
    } catch (error) {
      if (signal.aborted) return;
      show(messageOf(error));
      setText(state, messageOf(error));
    }
  }

  function show(message: string, image = ""): void {
    setText(output, message);
    setText(state, "");
    save.hidden = !image;
    if (image) save.href = picture.src = image;
  }

  const action = (id: string, label: string, name: string, args: () => object = () => ({})) =>
    button({ id: `tool-${id}` }, label, () => run(name, args()));
  const onControl = () => ({ ref: control.value });

  const details = h(
    "details",
    { id: "page-tools" },
    h("summary", {}, "Page tools"),
    h(
      "div",
      { class: "tools" },
      h(
        "div",
        { class: "row" },
        action("read", "Read", "read_page"),
        action("capture", "Capture", "screenshot"),
        action("up", "Scroll up", "scroll", () => ({ direction: "up" })),
        action("down", "Scroll down", "scroll", () => ({ direction: "down" })),
      ),
      h(
        "div",
        { class: "row" },
        control,
        action("highlight", "Highlight", "highlight", onControl),
        action("click", "Click", "click", onControl),
      ),
      h(
        "div",
        { class: "row" },
        text,
        action("type", "Type", "type", () => ({ ...onControl(), text: text.value })),
      ),
      h("div", { class: "tool-result", tabindex: "0", role: "region", "aria-label": "Result" }, output, save),
      state,
    ),
  );
  details.addEventListener("toggle", () => details.open && listControls());
  return details;
}

function forPeople(result: string): string {
  return result.replace(marksForModels, "").trim();
}
