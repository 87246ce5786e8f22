/** Watches what an action does to a document. */

import { eventName, type PageEvent, type PageMessage } from "./api";
import { type Difference, difference } from "./difference";
import { type Line, readOutline } from "./outline";
import { visibleText } from "./text";

// In milliseconds.
const quietTime = 50; // without activity, after which the page has settled
const loadQuietTime = 100;
const drawTime = 1000; // that a new page gets to show anything at all
const restlessTime = 400; // to wait for a page that did not rest the last time either
const maxWatchTime = 30_000;
const pollTime = 10;

/** What a watch reports: the lines that changed, those that came into view, or none. */
export type Interest = "changes" | "view" | "none";

interface Watch {
  id: string;
  before: Line[];
  address: string;
  /** What was moving before the action, and is none of its doing. */
  animations: Set<Animation>;
  lastActivity: number;
  /** How many requests and short timers the page is waiting on. */
  busy: number;
  leaving: boolean;
  scrolled: boolean;
  mutated: boolean;
  /** The markup of the element that was acted on has changed. */
  restyled: boolean;
  target?: Element;
  stop: AbortController;
}

let current: Watch | undefined;

/** The last wait ran out, as it does beside a ticker or a carousel. */
let isRestless = false;

/** Notes how the document looks before an action. */
export function beginWatch(id: string, interest: Interest): void {
  current?.stop.abort();
  const { lines, shadowRoots } = interest === "none" ? { lines: [], shadowRoots: [] } : readOutline();
  const watch: Watch = {
    id,
    before: lines,
    address: location.href,
    animations: new Set(document.getAnimations()),
    lastActivity: performance.now(),
    busy: 0,
    leaving: false,
    scrolled: false,
    mutated: false,
    restyled: false,
    stop: new AbortController(),
  };
  current = watch;

  const observer = new MutationObserver((records) => {
    watch.lastActivity = performance.now();
    watch.mutated = true;
    watch.restyled ||= records.some((record) => watch.target?.contains(record.target));
  });
  for (const root of [document, ...shadowRoots]) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  const { signal } = watch.stop;
  signal.addEventListener("abort", () => observer.disconnect());
  setTimeout(() => watch.stop.abort(), maxWatchTime);

  const on = (type: string, note: () => void) => addEventListener(type, note, { capture: true, signal });
  on("scroll", () => Object.assign(watch, { scrolled: true, lastActivity: performance.now() }));
  on("beforeunload", () => Object.assign(watch, { leaving: true }));
}

export function watchTarget(target: Element): void {
  if (current && target !== document.body) current.target = target;
}

/** Passes on what the page's own world says. */
export function relayEvents(): void {
  addEventListener(eventName, (event) => {
    const pageEvent: PageEvent = JSON.parse((event as CustomEvent<string>).detail);
    if (pageEvent.type !== "busy")
      void chrome.runtime.sendMessage<PageMessage>({ pageEvent }).catch(() => {});
    else if (current) Object.assign(current, { busy: pageEvent.count, lastActivity: performance.now() });
  });
}

/**
 * Waits until the document is still, or for limit, and twice that for its
 * requests. After "leaving" it may be asked again, in case the page stayed.
 */
export async function rest(limit: number): Promise<"leaving" | "stirred" | "still"> {
  const watch = current;
  if (!watch) return "still";
  const began = performance.now();
  for (;;) {
    await tick();
    if (watch.leaving) {
      watch.leaving = false;
      return "leaving";
    }
    const now = performance.now();
    const isQuiet = now - Math.max(began, watch.lastActivity) >= quietTime && !isAnimating(watch);
    const patience = isRestless && !isAnimating(watch) ? Math.min(limit, restlessTime) : limit;
    if (watch.busy > 0 ? now - began > 2 * limit : isQuiet || now - began > patience) {
      isRestless = !isQuiet;
      return watch.mutated || watch.scrolled ? "stirred" : "still";
    }
  }
}

/** Reports whether something is on its way into or out of sight. Colours and shadows hide nothing. */
function isAnimating(watch: Watch): boolean {
  return document.getAnimations().some((animation) => {
    if (animation.playState !== "running" || watch.animations.has(animation)) return false;
    if (animation instanceof CSSTransition && /color|shadow|outline/.test(animation.transitionProperty))
      return false;
    return Number(animation.effect?.getComputedTiming().endTime) <= drawTime;
  });
}

/** Says how the document differs from when the watch began. One that was not there then is all new. */
export async function changes(
  id: string,
  interest: Interest,
): Promise<{ difference?: Difference; restyled?: boolean; busy?: boolean }> {
  const watch = current?.id === id ? current : undefined;
  const moved = watch !== undefined && watch.address !== location.href;
  const scrolled = watch?.scrolled ?? false;
  return {
    difference: await difference(watch?.before ?? [], { moved, scrolled, viewOnly: interest === "view" }),
    restyled: watch?.restyled,
    busy: (watch?.busy ?? 0) > 0,
  };
}

/** Waits for a page that has just loaded to stop changing, and longer if it is still empty. */
export async function settle(): Promise<void> {
  const began = performance.now();
  let lastActivity = began;
  const observer = new MutationObserver(() => {
    lastActivity = performance.now();
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  while (
    performance.now() - began < drawTime &&
    (performance.now() - lastActivity < loadQuietTime || isEmpty())
  )
    await tick();
  observer.disconnect();
}

function isEmpty(): boolean {
  return !document.body || visibleText(document.body, 1) === "";
}

/** A background tab's timers fire once a second or once a minute, so there the worker keeps time. */
async function tick(): Promise<void> {
  if (document.hidden) await chrome.runtime.sendMessage<PageMessage>({ pause: pollTime });
  else await new Promise((resolve) => setTimeout(resolve, pollTime));
}
