/** Where keys go. */

import { frameElement } from "./frames";
import { isField } from "./roles";
import { closest, shadowOf } from "./tree";
import { isShown } from "./visibility";

const focusable = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";

export function focused(): Element {
  let at = document.activeElement ?? document.documentElement;
  for (let inner = shadowOf(at)?.activeElement; inner; inner = shadowOf(at)?.activeElement) at = inner;
  return at;
}

export async function focusesFrame(id: string): Promise<boolean> {
  return (await frameElement(id)) === focused();
}

/** Moves the focus as a click on the element would. */
export function focusOn(element: Element): void {
  const from = focused();
  const to = closest(element, (at) => at.matches(focusable));
  if (to === from) return;
  if (to) (to as HTMLElement).focus({ preventScroll: true });
  else (from as HTMLElement).blur();
  if (document.hasFocus() || focused() === from) return;
  // The browser tells a page nothing of the focus while the user is elsewhere.
  const tell = (target: Element | null, type: string, bubbles: boolean) =>
    target?.dispatchEvent(new FocusEvent(type, { bubbles, composed: true }));
  tell(from, "blur", false);
  tell(from, "focusout", true);
  tell(to, "focus", false);
  tell(to, "focusin", true);
}

/** Returns the part of a widget that takes its keys, such as a slider's handle. */
export function keyTakerOf(element: Element): Element {
  const inner = element.matches(focusable) ? [] : [...element.querySelectorAll(focusable)];
  return inner.find((part) => part === focused()) ?? (inner.length === 1 ? inner[0] : undefined) ?? element;
}

/** Reports whether a field is only there to catch keys, as in a terminal or a code editor. */
export function isUnseen(field: Element): boolean {
  const { width, height } = field.getBoundingClientRect();
  return width <= 2 || height <= 2 || !isShown(field) || !field.checkVisibility({ opacityProperty: true });
}

/** Reports whether an element takes typed characters. */
export function isKeyboardField(element: Element): boolean {
  if (element instanceof HTMLElement && element.isContentEditable) return true;
  return isField(element) && !element.matches("select, [type=checkbox], [type=radio], [type=file]");
}
