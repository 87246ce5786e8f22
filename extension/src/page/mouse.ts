/** Sends the events that a real mouse sends. */

import { focusOn } from "./focus";
import type { Point } from "./pointer";
import { parentOf } from "./tree";

let hovered: Element[] = [];

export function mouseInit({ clientX, clientY }: Point): MouseEventInit {
  const screen = { screenX: screenX + clientX, screenY: screenY + clientY };
  return { clientX, clientY, ...screen, view: window, bubbles: true, cancelable: true, composed: true };
}

function pointer(target: Element, type: string, init: MouseEventInit): boolean {
  const device = { pointerId: 1, pointerType: "mouse", isPrimary: true, pressure: init.buttons ? 0.5 : 0 };
  return target.dispatchEvent(new PointerEvent(type, { ...device, ...init }));
}

export function moveTo(target: Element, point: Point, buttons = 0): void {
  const init = { ...mouseInit(point), buttons };
  const senders = [
    (to: Element, what: string, more: MouseEventInit) => pointer(to, `pointer${what}`, more),
    (to: Element, what: string, more: MouseEventInit) =>
      to.dispatchEvent(new MouseEvent(`mouse${what}`, more)),
  ];
  const before = hovered;
  const [last] = before;
  hovered = [];
  for (let at: Element | null = target; at; at = parentOf(at)) hovered.push(at);
  const alone = { ...init, bubbles: false, cancelable: false, composed: false };
  for (const send of last === target ? [] : senders) {
    if (last) send(last, "out", { ...init, relatedTarget: target });
    for (const left of before.filter((at) => !hovered.includes(at))) send(left, "leave", alone);
    send(target, "over", { ...init, relatedTarget: last?.isConnected ? last : null });
    for (const entered of hovered.filter((at) => !before.includes(at)).reverse())
      send(entered, "enter", alone);
  }
  for (const send of senders) send(target, "move", init);
}

/** Presses a button, and returns a function that lets go of it. */
export function hold(target: Element, point: Point, button = 0, detail = 1) {
  const down = { ...mouseInit(point), button, buttons: button === 2 ? 2 : 1 };
  const wantsMouse = pointer(target, "pointerdown", down);
  if (!wantsMouse || target.dispatchEvent(new MouseEvent("mousedown", { ...down, detail }))) focusOn(target);
  return (over = target, at = point): void => {
    const up = { ...mouseInit(at), button };
    pointer(over, "pointerup", up);
    if (wantsMouse) over.dispatchEvent(new MouseEvent("mouseup", { ...up, detail }));
  };
}

export function leftClick(target: Element, point: Point, count = 1): void {
  moveTo(target, point);
  for (let detail = 1; detail <= count; detail++) {
    hold(target, point, 0, detail)();
    pointer(target, "click", { ...mouseInit(point), detail });
  }
  if (count === 2) target.dispatchEvent(new MouseEvent("dblclick", { ...mouseInit(point), detail: 2 }));
}

export function rightClick(target: Element, point: Point): void {
  moveTo(target, point);
  const release = hold(target, point, 2);
  pointer(target, "contextmenu", { ...mouseInit(point), button: 2, buttons: 2 });
  release();
}
