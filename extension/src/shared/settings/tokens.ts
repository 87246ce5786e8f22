/** Tokens from Codex, which go to the host and are kept nowhere in the page. */

import { button, h } from "../ui/dom";
import { worker } from "../ui/worker";
import { field } from "./fields";
import { accept } from "./store";

/** One more than the host takes, so that it can refuse what is too long without being sent all of it. */
const mostToSend = 64 * 1024 + 1;

export function tokensField(): HTMLElement {
  let checking = false;
  // A password field hides the text, and joins the lines of a pasted file.
  const input = h("input", { type: "password", autocomplete: "off", placeholder: "Paste here" });
  const save = button({ id: "chatgpt-tokens-save" }, "Use these", submit);
  const { element, feedback } = field(
    {
      key: "chatgpt-tokens",
      label: "All of ~/.codex/auth.json, its “tokens” object, or an access token",
      hint: "A refresh token works once, so when VoiceAgent renews these tokens, Codex is signed out. An access token alone leaves Codex be, but stops working when it expires.",
    },
    input,
    h("div", { class: "row" }, input, save),
  );
  element.classList.add("wide");
  input.addEventListener("keydown", (event) => event.key === "Enter" && submit());
  const details = h(
    "details",
    { id: "chatgpt-paste" },
    h("summary", {}, "Paste tokens from Codex instead"),
    element,
  );

  async function submit(): Promise<void> {
    const text = input.value.trim().slice(0, mostToSend);
    if (checking) return;
    if (!text) return feedback.fail("Paste the tokens first.");
    checking = true;
    input.value = "";
    feedback.say("Checking…");
    if (await feedback.report(worker.call("chatgpt.paste", { text }).then(accept))) details.open = false;
    checking = false;
  }

  return details;
}
