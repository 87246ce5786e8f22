import type { Click } from "../protocol.gen";
import { beginWatch } from "./aftermath";
import { factsOf, fingerprint } from "./facts";
import { aim, type Point, press } from "./pointer";
import { type Control, resolve } from "./refs";
import { addressOf, isDisabled, isInert } from "./roles";
import { attribute, closest, parentOf } from "./tree";
import { isShown } from "./visibility";

/** The one click that the gate may be judging. Field values stay here; Go gets only the seal. */
let pending: { seal: string; ref: string; fingerprint: string } | undefined;

export function inspect(ref: string): { seal: string; facts: Click } {
  const control = resolve(ref);
  reach(control);
  pending = {
    seal: crypto.getRandomValues(new Uint32Array(4)).join("-"),
    ref,
    fingerprint: fingerprint(control),
  };
  return { seal: pending.seal, facts: factsOf(control) };
}

export function click(seal: string, deadline: number): string {
  const judged = pending;
  pending = undefined;
  // A page that was frozen runs its queued scripts long after the caller gave up.
  if (Date.now() > deadline) throw new Error("Not clicked: the page was too slow to respond. Try again.");
  const control = judged?.seal === seal ? resolve(judged.ref) : undefined;
  if (!control || fingerprint(control) !== judged?.fingerprint) {
    throw new Error(
      "Not clicked: the page, the control or its form changed after it was checked. Take a new snapshot.",
    );
  }
  const point = reach(control);
  beginWatch();
  return divertNewTab(control.element, () => press(control.element, point));
}

function reach({ element }: Control): Point {
  if (isDisabled(element))
    throw new Error("Not clicked: the control is disabled. The page may need something else first.");
  if (!isShown(element)) throw new Error("Not clicked: the control is hidden now. Take a new snapshot.");
  const point = aim(element);
  if (isInert(element)) throw new Error("Not clicked: the page has switched that part of itself off.");
  return point;
}

/**
 * Runs act, and returns the address that it would have opened in a new tab. The
 * pop-up blocker stops that for a synthetic click, so the worker opens it instead.
 */
function divertNewTab(element: Element, act: () => void): string {
  const link = closest(element, (at) => at.matches("a[href]"));
  const address = link && opensNewTab(link) ? addressOf(link) : "";
  let diverted = "";
  const done = new AbortController();
  const divert = (event: Event) => {
    const isLastToHear = event.cancelBubble || event.currentTarget === window;
    if (!isLastToHear || event.defaultPrevented) return;
    event.preventDefault();
    diverted = address;
  };
  if (/^https?:/.test(address)) {
    for (let at: Element | null = element; at; at = parentOf(at)) at.addEventListener("click", divert, done);
    for (const at of [document, window]) at.addEventListener("click", divert, done);
  }
  act();
  done.abort();
  return diverted;
}

function opensNewTab(link: Element): boolean {
  const target =
    attribute(link, "target") || document.querySelector("base[target]")?.getAttribute("target") || "_self";
  if (link.hasAttribute("download") || ["_self", "_top", "_parent", window.name].includes(target))
    return false;
  return document.querySelector(`:is(iframe, frame)[name="${CSS.escape(target)}"]`) === null;
}
