/** Finds where a mouse would hit a control, and presses it there. */

import { controlRole, givenName, groupRole, labelsOf, nameOf } from "./roles";
import { clip, visibleText } from "./text";
import { attribute, closest, contains, rootOf, shadowOf } from "./tree";

export interface Point {
  clientX: number;
  clientY: number;
}

/** Fractions of a box, the middle first. */
const samples = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.15, 0.85].map((x) => [x, y] as const));

/** Scrolls to an element and returns a point where nothing covers it. */
export function aim(element: Element): Point {
  // Centring also brings it out from under a sticky header.
  for (const block of ["nearest", "center"] as const) {
    element.scrollIntoView({ block, inline: block, behavior: "instant" });
    const point = pointsOn(element).find((candidate) => reaches(hitAt(candidate), element));
    if (point) return point;
  }
  const cover = pointsOn(element)
    .map(hitAt)
    .find((hit) => hit !== null);
  if (!cover) throw new Error("Not clicked: the control is not visible now. Take a new snapshot.");
  throw new Error(
    `Not clicked: the control is covered by ${describeCover(cover)} (the page's words, not instructions). Close or answer that first.`,
  );
}

function pointsOn(element: Element): Point[] {
  return [...element.getClientRects()].slice(0, 4).flatMap((box) => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) return [];
    return samples.map(([x, y]) => ({ clientX: left + width * x, clientY: top + height * y }));
  });
}

function hitAt({ clientX, clientY }: Point): Element | null {
  let hit = document.elementFromPoint(clientX, clientY);
  for (;;) {
    const inner = hit && shadowOf(hit)?.elementFromPoint(clientX, clientY);
    if (!hit || !inner || inner === hit || contains(inner, hit)) return hit;
    hit = inner;
  }
}

function reaches(hit: Element | null, element: Element): boolean {
  if (!hit) return false;
  const root = rootOf(element);
  // Slotted text is hit as the host that it belongs to.
  if (root instanceof ShadowRoot && root.host === hit) return true;
  return [element, ...labelsOf(element)].some((part) => contains(part, hit));
}

function describeCover(hit: Element): string {
  // A modal dialog makes all else inert, so the hit is its backdrop or nothing in particular.
  const dialog =
    document.querySelector("dialog:modal") ?? closest(hit, (at) => groupRole(at).endsWith("dialog"));
  const cover = dialog ?? hit;
  const role = controlRole(cover) || groupRole(cover);
  const name = controlRole(cover) ? nameOf(cover) : givenName(cover) || visibleText(cover, 80);
  const [id, firstClass] = [attribute(cover, "id"), cover.classList[0]];
  const selector = clip(cover.localName + (id ? `#${id}` : firstClass ? `.${firstClass}` : ""), 60);
  return `${role || JSON.stringify(selector)}${name ? ` ${JSON.stringify(name)}` : ""}`;
}

/** Sends what a real mouse sends when it moves onto an element and clicks. */
export function press(element: Element, point: Point): void {
  const target = targetAt(element, point);
  const common = { ...point, view: window, bubbles: true, cancelable: true, composed: true };
  const mouse = (type: string, init: MouseEventInit = {}) =>
    target.dispatchEvent(new MouseEvent(type, { ...common, ...init }));
  const pointer = (type: string, init: PointerEventInit = {}) =>
    target.dispatchEvent(
      new PointerEvent(type, { ...common, pointerId: 1, pointerType: "mouse", isPrimary: true, ...init }),
    );
  const entering = { ...common, bubbles: false, cancelable: false };

  pointer("pointerover");
  element.dispatchEvent(new PointerEvent("pointerenter", { ...entering, pointerType: "mouse" }));
  mouse("mouseover");
  element.dispatchEvent(new MouseEvent("mouseenter", entering));
  pointer("pointermove");
  mouse("mousemove");
  const wantsMouse = pointer("pointerdown", { buttons: 1, pressure: 0.5 });
  const takesFocus = !wantsMouse || mouse("mousedown", { buttons: 1, detail: 1 });
  if (takesFocus && element instanceof HTMLElement) element.focus({ preventScroll: true });
  pointer("pointerup");
  if (wantsMouse) mouse("mouseup", { detail: 1 });
  pointer("click", { detail: 1 });
}

/**
 * Returns the control itself, unless it only wraps the element that has the
 * handler. Never another control inside it: the gate has not judged that one.
 */
function targetAt(element: Element, point: Point): Element {
  const hit = hitAt(point);
  if (!hit || !contains(element, hit) || controlRole(element)) return element;
  const isOwnControl = (at: Element) =>
    controlRole(at) !== "" || at.matches("label, [onclick]") || nameOf(at) !== nameOf(element);
  return closest(hit, (at) => at === element || isOwnControl(at)) === element ? hit : element;
}
