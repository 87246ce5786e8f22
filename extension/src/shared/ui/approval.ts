import type { Approval } from "../../protocol.gen";
import { button, h, whenChanged } from "./dom";
import { send, status } from "./worker";

/** Long enough to notice that the card has appeared or changed. */
const guardMs = 700;

/** The question that holds up a tool. */
export function approvalCard(): HTMLElement {
  const slot = h("div", { class: "slot" });
  // Each question gets new buttons, so neither the focus nor a press carries over from the last.
  const show = whenChanged((approval?: Approval) =>
    slot.replaceChildren(...(approval ? [card(approval)] : [])),
  );
  status.watch(({ approval }) => show(approval));
  return slot;
}

function card({ id, question }: Approval): HTMLElement {
  const answer = (approved: boolean) => () => send("approval.answer", { id, approved });
  return h(
    "section",
    { id: "approval", class: "card ask", "aria-labelledby": "approval-title" },
    h("h2", { id: "approval-title" }, "Allow this?"),
    h("p", { id: "question", class: "card-body", dir: "auto", tabindex: "0" }, question),
    h(
      "div",
      { class: "actions" },
      guardedButton("deny", "", "Deny", answer(false)),
      guardedButton("approve", "primary", "Approve", answer(true)),
    ),
  );
}

/** A button that ignores a press which was meant for whatever was in its place before. */
function guardedButton(id: string, style: string, label: string, act: () => void): HTMLElement {
  let pressedInTime = false;
  const element = button(
    { id, class: style, disabled: true, "aria-describedby": "question" },
    label,
    (event) => {
      const byPointer = event.detail > 0;
      if (pressedInTime || !byPointer) act();
    },
  );
  element.addEventListener("pointerdown", () => {
    pressedInTime = !element.disabled;
  });
  setTimeout(() => element.removeAttribute("disabled"), guardMs);
  return element;
}
