/** What every kind of action has in common. */

import type { Click, UploadFile } from "../protocol.gen";
import { kindOf, readValue } from "./fields";
import { isKeyboardField } from "./focus";
import { aimAt, type Point } from "./pointer";
import type { Control } from "./refs";
import { controlRole, isDisabled, isInert } from "./roles";
import { isShown } from "./visibility";

/** An action that has been worked out but has had no effect, beyond scrolling to its control. */
export interface Step {
  control: Control;
  facts: Click;
  /** As in the protocol's Inspection. */
  effect: "activate" | "look" | "type" | "select" | "check" | "drag" | "hover" | "key";
  value?: string;
  /** Where the pointer goes, which must not be covered in an outer frame either. */
  point?: Point;
  /** Events alone would not do it. */
  needsGesture?: boolean;
  /** Gets ready for the browser's own input and says what that is, unless it cannot serve. */
  gesture?(): Gesture | undefined;
  /** Takes the step with events. A text is an address to open in a new tab. */
  perform(files: UploadFile[]): string | undefined | Promise<string | undefined>;
  /** Returns where the point has moved to, unless its element has gone. */
  track?(): Point | undefined;
  /** Says, once the page has settled, whether the step did what it was for. */
  verify?(): Verdict;
}

export type Gesture =
  | { kind: "mouse"; point: Point; clicks: number }
  | { kind: "follow"; point: Point; seconds: number }
  | { kind: "drag"; path: Point[] }
  | { kind: "key"; key: string; modifiers: string[]; times: number };

export interface Verdict {
  effective?: boolean;
  failure?: string;
  note?: string;
}

export function refusal(why: string): Error {
  return new Error(`Nothing was done: ${why}`);
}

export function controlOf(element: Element): Control {
  return { element, role: controlRole(element) || "clickable", identity: "" };
}

/** Scrolls to an element that a user could use, and returns where the pointer reaches it. */
export function reach(element: Element, x?: number, y?: number): Point {
  if (isDisabled(element)) throw refusal("the control is disabled. The page may need something else first.");
  if (!isShown(element)) throw refusal("the control is hidden now. Take a new snapshot.");
  const point = aimAt(element, x, y);
  if (isInert(element)) throw refusal("the page has switched that part of itself off.");
  return point;
}

export function holdsSecret(element: Element): boolean {
  if (!isKeyboardField(element) && !(element instanceof HTMLSelectElement)) return false;
  return ["card", "secret"].includes(kindOf(element)) || readValue(element) === null;
}

export function refuseSecret(element: Element): void {
  if (!holdsSecret(element)) return;
  throw new Error(
    "Password, card and one-time-code fields are never filled or copied. Ask the user to fill it in themselves.",
  );
}

/** Lets the page run. Unlike a timer, this is not slowed in a background tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Lets the page draw, if anyone is looking. */
export function nextFrame(): Promise<void> {
  if (document.hidden) return nextTask();
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, 50); // a frame that is out of view is not drawn
  });
}
