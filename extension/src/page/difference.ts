/** Compares two readings of a document. */

import type { View } from "./api";
import { type Line, readOutline } from "./outline";
import { describe, viewOf } from "./snapshot";
import { clip } from "./text";

// In characters. A frame gets less, since it may be an advertisement.
const newBudget = window === top ? 6000 : 3000;
const goneBudget = 300;

/** Marks that come and go on lines that an action did nothing to. */
const passing = / \[(focused|covered|off-?screen)\]/g;

export interface Difference {
  view: View;
  gone: string;
  moved: boolean;
}

interface Circumstances {
  /** The address has changed. */
  moved: boolean;
  scrolled: boolean;
  /** Only what came into view matters. */
  viewOnly: boolean;
}

export async function difference(
  before: Line[],
  { moved, scrolled, viewOnly }: Circumstances,
): Promise<Difference | undefined> {
  const after = readOutline().lines;
  const cameIntoView = () => without(inView(after), inView(before));
  let shown = viewOnly ? cameIntoView() : without(after, before);
  const gone = viewOnly ? [] : goneFrom(before, after, shown);
  if (!viewOnly && shown.length === 0 && gone.length === 0) {
    shown = reordered(before, after);
    if (shown.length === 0 && (scrolled || moved)) shown = cameIntoView();
  }
  if (shown.length === 0 && gone.length === 0 && !moved) return undefined;
  const listed = clip(gone.map(plainly).join("\n"), goneBudget);
  const count = listed.endsWith("…") ? ` (${gone.length} lines in all)` : "";
  return { view: await viewOf(shown, newBudget), gone: listed + count, moved };
}

function inView(lines: Line[]): Line[] {
  return lines.filter((line) => line.place === "view");
}

/** Leaves out the controls that only changed, since they are shown as they are now. */
function goneFrom(before: Line[], after: Line[], added: Line[]): Line[] {
  const stillThere = new Set(added.map((line) => line.control?.element));
  return without(before, after).filter((line) => !line.control || !stillThere.has(line.control.element));
}

/** Returns the stretch of lines whose order has changed. */
function reordered(before: Line[], after: Line[]): Line[] {
  const differs = (line: Line, i: number) => keyOf(line) !== keyOf(before[i] ?? line);
  const first = after.findIndex(differs);
  return first < 0 ? [] : after.slice(first, after.findLastIndex(differs) + 1);
}

function plainly(line: Line): string {
  return describe(line).replace(passing, "");
}

const serials = new WeakMap<Element, number>();
let lastSerial = 0;

/** A control that was drawn anew has a new ref, so it counts as changed even if it reads the same. */
function keyOf(line: Line): string {
  if (!line.control) return plainly(line);
  const { element, identity } = line.control;
  if (!serials.has(element)) serials.set(element, ++lastSerial);
  return `${plainly(line)}${identity}\n${serials.get(element)}`;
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
