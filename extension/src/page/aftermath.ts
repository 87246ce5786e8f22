/** Watches what an action does to the page. */

import { type Aftermath, eventName, type PageMessage } from "./api";
import { type Line, readOutline } from "./outline";
import { describe, viewOf } from "./snapshot";
import { clip, visibleText } from "./text";

// In milliseconds.
const quietTime = 100; // without activity, after which the page has settled
const reactionTime = 1000; // that a page gets to show anything at all
const maxSettleTime = 2000; // for a page that never rests
const maxWatchTime = 30_000;
const pollTime = 25;

// In characters.
const newBudget = 6000;
const goneBudget = 1000;

interface Watch {
  before: Line[];
  address: string;
  scroll: number;
  lastActivity: number;
  leaving: boolean;
  stop: AbortController;
}

let current: Watch | undefined;

/** Notes how the page looks before an action. */
export function beginWatch(): void {
  current?.stop.abort();
  const { lines, shadowRoots } = readOutline();
  const stop = new AbortController();
  const watch = {
    before: lines,
    address: location.href,
    scroll: scrollY,
    lastActivity: performance.now(),
    leaving: false,
    stop,
  };
  current = watch;

  const stir = () => {
    watch.lastActivity = performance.now();
  };
  const observer = new MutationObserver(stir);
  for (const root of [document, ...shadowRoots]) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  stop.signal.addEventListener("abort", () => observer.disconnect());
  setTimeout(() => stop.abort(), maxWatchTime);

  const options = { capture: true, signal: stop.signal };
  for (const type of ["click", "scroll", "transitionend", "animationend"])
    addEventListener(type, stir, options);
  const leave = () => {
    watch.leaving = true;
  };
  addEventListener("beforeunload", leave, options);
  addEventListener(eventName, relay, options);
}

function relay(event: Event): void {
  const pageEvent = JSON.parse((event as CustomEvent<string>).detail);
  void chrome.runtime.sendMessage<PageMessage>({ pageEvent }).catch(() => {});
}

/** Says what has changed since beginWatch. After "leaving" it may be asked again, in case the page stayed. */
export async function aftermath(): Promise<Aftermath> {
  const watch = current;
  if (!watch) return { kind: "leaving" }; // this is already another document
  const began = performance.now();
  let readAt = Number.NEGATIVE_INFINITY;
  for (;;) {
    await tick();
    if (watch.leaving) {
      watch.leaving = false;
      return { kind: "leaving" };
    }
    const now = performance.now();
    const isQuiet = now - watch.lastActivity >= quietTime;
    const isLast = now - began >= (isQuiet ? reactionTime : maxSettleTime);
    if (!isLast && (!isQuiet || readAt > watch.lastActivity)) continue;
    readAt = now;
    const result = await compare(watch);
    if (result.kind === "unchanged" && !isLast) continue;
    watch.stop.abort();
    if (current === watch) current = undefined;
    return result;
  }
}

async function compare({ before, address, scroll }: Watch): Promise<Aftermath> {
  const after = readOutline().lines;
  const added = without(after, before);
  const stillThere = new Set(added.map((line) => line.control?.element));
  const gone = without(before, after).filter(
    (line) => !line.control || !stillThere.has(line.control.element),
  );
  let shown = added;
  if (added.length === 0 && gone.length === 0) {
    const reordered = after.some((line, i) => keyOf(line) !== keyOf(before[i] ?? line));
    if (!reordered && location.href === address && scrollY === scroll) return { kind: "unchanged" };
    shown = after.filter((line) => line.place === "view");
  }
  return {
    kind: "changed",
    view: await viewOf(shown, newBudget),
    gone: clip(gone.map(describe).join("\n"), goneBudget),
  };
}

function keyOf(line: Line): string {
  return describe(line) + (line.control?.identity ?? "");
}

/** Returns the lines that others has no match for, each match counting once. */
function without(lines: Line[], others: Line[]): Line[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return lines.filter((line) => {
    const key = keyOf(line);
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0 && !line.group;
  });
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
    performance.now() - began < reactionTime &&
    (performance.now() - lastActivity < quietTime || isEmpty())
  )
    await tick();
  observer.disconnect();
}

function isEmpty(): boolean {
  return !document.body || visibleText(document.body, 1) === "";
}

function tick(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, pollTime));
}
