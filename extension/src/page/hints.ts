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
    const boxes = tags.map(([element]) => seenAt(element) && boxOf(element));
    const crowd = { controls: boxes.filter((box) => box !== undefined), numbers: [] as DOMRect[] };
    const spots = tags.map(([element, tag], i) => {
      const box = boxes[i];
      const spot = box && leastCrowded(spotsAround(box, tag, layer, menus.has(element)), box, crowd);
      if (spot) crowd.numbers.push(spot);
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

/** Returns the places for a number, best first. All are at the control's start, so that none seems its neighbour's. */
function spotsAround(box: DOMRect, tag: HTMLElement, layer: HTMLElement, isMenu: boolean): DOMRect[] {
  const [width, height] = [tag.offsetWidth, tag.offsetHeight];
  const at = (x: number, y: number) =>
    new DOMRect(within(x, layer.clientWidth - width), within(y, layer.clientHeight - height), width, height);
  if (isMenu) return [at(box.left, box.bottom)];
  return [
    at(box.left - width + bite, box.top - bite),
    at(box.left, box.top - height + bite),
    at(box.left, box.top - bite),
    at(box.left, box.bottom - bite),
  ];
}

/** Covering another number is far worse than covering another control. */
function leastCrowded(spots: DOMRect[], own: DOMRect, crowd: { controls: DOMRect[]; numbers: DOMRect[] }) {
  const covered = (spot: DOMRect, others: DOMRect[]) =>
    others.reduce((sum, other) => sum + overlap(spot, other), 0);
  const neighbours = crowd.controls.filter((box) => overlap(box, own) < own.width * own.height * 0.9);
  const costs = spots.map((spot) => 100 * covered(spot, crowd.numbers) + covered(spot, neighbours));
  return spots[costs.indexOf(Math.min(...costs))];
}

function within(position: number, limit: number): number {
  return Math.max(0, Math.min(position, limit));
}

function overlap(a: DOMRect, b: DOMRect): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(0, width) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
}
