import { button, h } from "./dom";

/** A command to run in a terminal, with a button that copies it. */
export function command(text: string): HTMLElement {
  const copy = button({ class: "quiet", "aria-live": "polite" }, "Copy", async () => {
    copy.textContent = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Not copied",
    );
    setTimeout(() => copy.replaceChildren("Copy"), 2000);
  });
  return h("div", { class: "command" }, h("code", {}, text), copy);
}
