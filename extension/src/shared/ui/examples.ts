import { h } from "./dom";

const sayings = ["Why is the sky blue?", "Open Wikipedia and click English.", "What is this page about?"];

export function examples(): HTMLElement {
  return h("ul", { class: "examples" }, ...sayings.map((words) => h("li", {}, h("q", {}, words))));
}
