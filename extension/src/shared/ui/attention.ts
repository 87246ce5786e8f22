/** The buttons that decide when the user is heard: Sleep or Wake, and hold to talk. */

import { messageOf } from "../rpc";
import { button, h, setMessage, setText } from "./dom";
import { isOn } from "./readout";
import { send, status, worker } from "./worker";

/** A refusal is put in failure. */
export function attentionButtons(failure: HTMLElement): HTMLElement {
  return h("div", { class: "attention" }, sleepButton(failure), pushButton());
}

function sleepButton(failure: HTMLElement): HTMLElement {
  const element = button({ id: "sleep" }, "", () => {
    setText(failure, "");
    worker
      .call("session.sleep", { asleep: status.value.attention !== "asleep" })
      .catch((error) => setMessage(failure, messageOf(error)));
  });
  status.watch((now) => {
    element.hidden = !isOn(now) || now.attention === "locked" || now.attention === "push";
    element.classList.toggle("primary", now.attention === "asleep");
    setText(element, now.attention === "asleep" ? "Wake" : "Sleep");
  });
  return element;
}

/** If the view closes while this is down, the service worker lets it go. */
function pushButton(): HTMLElement {
  const element = h(
    "button",
    { id: "push", type: "button", class: "primary", "aria-pressed": "false" },
    "Hold to talk",
  );
  const push = (down: boolean) => {
    if (element.ariaPressed === String(down)) return;
    element.ariaPressed = String(down);
    send("session.push", { down });
  };
  const presses = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId); // so a hand that drifts off does not cut the sentence
    push(true);
  });
  element.addEventListener("keydown", (event) => presses(event) && !event.repeat && push(true));
  element.addEventListener("keyup", (event) => presses(event) && push(false));
  element.addEventListener("contextmenu", (event) => event.preventDefault()); // which a long touch opens
  for (const end of ["pointerup", "pointercancel", "blur"]) element.addEventListener(end, () => push(false));
  window.addEventListener("blur", () => push(false));

  status.watch((now) => {
    element.hidden = !isOn(now) || now.attention !== "push";
    element.disabled = now.muted;
    if (element.hidden || element.disabled) push(false);
  });
  return element;
}
