import { messageOf } from "../shared/rpc";
import { h, setMessage, setText } from "../shared/ui/dom";
import { icon } from "../shared/ui/icons";
import { status, worker } from "../shared/ui/worker";

/** A box for a typed command or question. Words that are refused come back, with the reason in failure. */
export function composer(failure: HTMLElement): HTMLElement {
  const label = "Type a command or a question";
  const input = h("input", {
    id: "typed",
    type: "text",
    dir: "auto",
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
  });
  const submit = h(
    "button",
    { id: "send", class: "round quiet", "aria-label": "Send", title: "Send" },
    icon("send"),
  );
  const form = h("form", { class: "composer" }, input, submit);

  input.addEventListener("input", () => setText(failure, ""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.focus();
    if (!text) return;
    input.value = "";
    setText(failure, "");
    try {
      await worker.call("session.send", { text });
    } catch (error) {
      input.value ||= text;
      if (messageOf(error) !== status.value.problem?.message) setMessage(failure, messageOf(error));
    }
  });
  return form;
}
