import { h } from "./dom";

const sayings = ["What can I say?", "Read this page.", "What is this page about?"];

export function examples(): HTMLElement {
  return h("ul", { class: "examples" }, ...sayings.map((words) => h("li", {}, h("q", {}, words))));
}
