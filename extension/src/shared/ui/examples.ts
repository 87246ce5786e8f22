import { h } from "./dom";
import { status } from "./worker";

const saying = (words: string) => h("li", {}, h("q", {}, words));

export function examples(): HTMLElement {
  const reading = saying("Read this page.");
  // A GPT-Live call cannot read a page out.
  status.watch(({ places }) => {
    reading.hidden = places.some(({ stage, provider }) => stage === "speak" && provider === "chatgpt");
  });
  return h(
    "ul",
    { class: "examples" },
    saying("What can I say?"),
    reading,
    saying("What is this page about?"),
  );
}
