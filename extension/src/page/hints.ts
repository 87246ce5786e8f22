/** Draws numbers beside controls, and keeps them there. */

import { openLayer, part } from "./overlay";
import { seenAt } from "./pointer";
import { clip } from "./text";

export interface Hint {
  element: Element;
  /** The label of one of the element's options. */
  option?: string | undefined;
}

const recheckTime = 400; // milliseconds; a page can move its controls without any event
const maxOption = 40; // characters

/** In pixels: how far a number reaches over its control's edge. */
const bite = 3;

export function drawHints(hints: ReadonlyMap<number, Hint>, signal: AbortSignal): void {
  const tags: [Element, HTMLElement][] = [];
  const menus = new Map<Element, HTMLElement>();
  for (const [number, { element, option }] of hints) {
    const tag = part("span", "number", String(number));
    if (option === undefined) {
      tags.push([element, tag]);
      continue;
    }
    const row = part("div", "");
    row.append(tag, clip(option, maxOption));
    menus.set(element, menus.get(element) ?? part("div", "menu"));
    menus.get(element)?.append(row);
  }
  tags.push(...menus);
  const layer = openLayer(signal, ...tags.map(([, tag]) => tag));

  const arrange = () => {
    // All is measured before anything moves, so the page is laid out once.
    const taken: DOMRect[] = [];
    const spots = tags.map(([element, tag]) => {
      const box = seenAt(element) && boxOf(element);
      const spot = box && spotFor(box, tag, layer, taken, menus.has(element));
      if (spot) taken.push(spot);
      return { tag, spot };
    });
    for (const { tag, spot } of spots) {
      tag.style.visibility = spot ? "visible" : "hidden";
      if (spot) tag.style.translate = `${Math.round(spot.x)}px ${Math.round(spot.y)}px`;
    }
  };
  arrange();
  for (const type of ["scroll", "resize"]) addEventListener(type, arrange, { capture: true, signal });
  const timer = setInterval(() => document.hidden || arrange(), recheckTime);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Returns the first line of an element that is in view. */
function boxOf(element: Element): DOMRect | undefined {
  return [...element.getClientRects()].find((box) => box.width > 0 && box.bottom > 0);
}

/** Returns the first place around a box that no other number has, or else the least crowded. */
function spotFor(
  box: DOMRect,
  tag: HTMLElement,
  layer: HTMLElement,
  taken: DOMRect[],
  below: boolean,
): DOMRect {
  const [width, height] = [tag.offsetWidth, tag.offsetHeight];
  const at = (x: number, y: number) =>
    new DOMRect(within(x, layer.clientWidth - width), within(y, layer.clientHeight - height), width, height);
  if (below) return at(box.left, box.bottom);
  // Outside the left edge it hides none of the label. At the window's edge there is no room for that.
  const outside = box.left - width + bite;
  const y = box.top + Math.min(0, box.height - height) / 2 - bite;
  const spots = [
    ...(outside >= -bite ? [at(outside, y)] : []),
    ...(box.width < innerWidth / 4 && outside < -bite ? [at(box.right - bite, y)] : []),
    at(box.left, box.top - height + bite),
    at(box.left, y),
    at(box.left, box.bottom - bite),
    at(box.right - bite, y),
  ];
  const crowding = (spot: DOMRect) => taken.reduce((sum, other) => sum + overlap(spot, other), 0);
  return spots.reduce((best, spot) => (crowding(spot) < crowding(best) ? spot : best));
}

function within(position: number, limit: number): number {
  return Math.max(0, Math.min(position, limit));
}

function overlap(a: DOMRect, b: DOMRect): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(0, width) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
}
