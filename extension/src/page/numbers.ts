/**
 * The numbers on this document. The worker counts across frames, so they come in
 * two steps: the document offers what it would number, and is given the numbers.
 */

import type { Pickable } from "../protocol.gen";
import type { PageMessage } from "./api";
import { asOption, describe, optionsOf, survey } from "./controls";
import { drawHints, type Hint } from "./hints";
import { type Point, seenAt } from "./pointer";
import { holds, resolve } from "./refs";

const maxMenu = 100; // options

// In milliseconds.
const scrollRest = 150; // after which controls that came into view get numbers
const changeRest = 1000; // likewise for those that the page added

export interface Offer {
  count: number;
  /** The numbers that this document already shows. */
  kept: number[];
  point?: Point | undefined;
}

const hints = new Map<number, Hint>();
let offered: Hint[] = [];
let drawing: AbortController | undefined;
let followsView = false;

/** Offers the controls in view that have no number. With release, those out of view give theirs up. */
export async function offerInView(release: boolean): Promise<Offer> {
  const { inView, point } = await survey();
  for (const [number, { element }] of hints) {
    if (!inView.delete(element) && release) hints.delete(number);
  }
  followsView = true;
  return { ...offer([...inView].map((element) => ({ element }))), point };
}

/** Offers those of the choices that are in this document. With reveal, it scrolls to the first. */
export function offerChoices(choices: Pickable[], reveal: boolean): Offer {
  const own = choices
    .filter(({ ref }) => holds(ref))
    .map(({ ref, kind, labels }) => ({
      element: resolve(ref).element,
      option: kind === "option" ? labels[0] : undefined,
    }));
  if (reveal && choices[0] && holds(choices[0].ref)) bringIntoView(own[0]?.element);
  return offer(own);
}

export function offerOptions(ref: string): Offer {
  if (!holds(ref)) return offer([]);
  const { element } = resolve(ref);
  bringIntoView(element);
  const options = optionsOf(element).slice(0, maxMenu);
  return offer(options.map((option) => ({ element, option })));
}

function bringIntoView(element: Element | undefined): void {
  if (element && (window !== top || !seenAt(element)))
    element.scrollIntoView({ block: "center", behavior: "instant" });
}

function offer(candidates: Hint[]): Offer {
  offered = candidates;
  return { count: offered.length, kept: [...hints.keys()] };
}

export function giveNumbers(numbers: number[]): void {
  for (const [i, number] of numbers.entries()) {
    const hint = offered[i];
    if (hint) hints.set(number, hint);
  }
  offered = [];
  // A new layer lies above any dialog that has opened since the last.
  drawing?.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  if (hints.size > 0) drawHints(hints, signal);
  if (followsView) reportChanges(signal);
  addEventListener("pagehide", clearNumbers, { signal });
}

function reportChanges(signal: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const report = () => chrome.runtime.sendMessage<PageMessage>({ viewChanged: true }).catch(() => {});
  const moved = () => {
    clearTimeout(timer);
    timer = setTimeout(report, scrollRest);
  };
  for (const type of ["scroll", "resize"]) addEventListener(type, moved, { capture: true, signal });
  const observer = new MutationObserver(() => {
    timer ??= setTimeout(report, changeRest);
  });
  const attributeFilter = ["open", "hidden", "aria-expanded"];
  if (document.body) observer.observe(document.body, { subtree: true, childList: true, attributeFilter });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
  });
}

/** Describes what has a number, unless it has gone. */
export async function numbered(number: number): Promise<Pickable | undefined> {
  const { element, option } = hints.get(number) ?? {};
  const [choice] = await describe(element?.isConnected ? [element] : []);
  return choice && option ? asOption(choice, option) : choice;
}

export function clearNumbers(): void {
  drawing?.abort();
  hints.clear();
  followsView = false;
}
