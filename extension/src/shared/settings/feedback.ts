/** How the outcome of a change is shown: a quiet "Saved", or words beside the field. */

import type { Settings } from "../../protocol.gen";
import { messageOf } from "../rpc";
import { h, setMessage, setText } from "../ui/dom";

const confirmation = document.body.appendChild(h("p", { id: "saved", class: "saved", role: "status" }));
let fading: ReturnType<typeof setTimeout> | undefined;

/** The line under a control that holds its error, or what else its last change changed. */
export class Feedback {
  readonly element: HTMLElement;
  readonly #control: HTMLElement;

  constructor(control: HTMLElement) {
    this.#control = control;
    this.element = h("p", { id: `${control.id}-message`, class: "message", role: "status" });
    const described = control.getAttribute("aria-describedby") ?? "";
    control.setAttribute("aria-describedby", `${described} ${this.element.id}`.trim());
  }

  say(text: string): void {
    this.#show(text, false);
  }

  fail(error: unknown): void {
    this.#show(messageOf(error), true);
  }

  /** Shows how a change went, and resolves with whether it was saved. */
  async report(change: Promise<Settings>): Promise<boolean> {
    try {
      this.say((await change).notice);
    } catch (error) {
      this.fail(error);
      return false;
    }
    setText(confirmation, "Saved");
    clearTimeout(fading);
    fading = setTimeout(setText, 2000, confirmation, "");
    return true;
  }

  #show(text: string, failed: boolean): void {
    setMessage(this.element, text);
    this.element.classList.toggle("error", failed);
    if (this.#control.matches("input, select")) this.#control.ariaInvalid = String(failed);
  }
}
