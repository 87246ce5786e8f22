import { h } from "./dom";

const sayings = [
  "Why is the sky blue?",
  "What is this page about?",
  "Open Wikipedia and click Random article.",
];

export function examples(): HTMLElement {
  return h("ul", { class: "examples" }, ...sayings.map((words) => h("li", {}, h("q", {}, words))));
}
