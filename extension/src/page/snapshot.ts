/** Writes lines out for the model, within a budget. */

import type { Link } from "../protocol.gen";
import type { View } from "./api";
import { withoutSecrets } from "./fields";
import { type Line, readOutline } from "./outline";
import { grantRefs, refOf } from "./refs";
import { addressOf, scriptedMethod } from "./roles";
import { clip, tidy } from "./text";
import type { Place } from "./visibility";

const snapshotBudget = 12_000; // characters
const refAllowance = " [ref=e1234567]".length;

const sections: [Place, string][] = [
  ["view", ""],
  ["below", "Below the view:"],
  ["above", "Above the view:"],
];

export function snapshot(): Promise<View> {
  return viewOf(readOutline().lines, snapshotBudget);
}

/** Describes the page with as many of the lines as fit, those in view first. */
export async function viewOf(lines: Line[], budget: number): Promise<View> {
  const content = lines.filter((line) => !line.group);
  const kept = fit(content, budget);
  const parts = sections.map(([place, title]) => ({
    title,
    lines: withParents(content.filter((line) => line.place === place && kept.has(line))),
  }));
  const shown = parts.flatMap((part) => part.lines);
  await grantRefs(shown.flatMap((line) => line.control ?? []));
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    title: clip(tidy(document.title), 200),
    url: clip(withoutSecrets(location.href), 500),
    status: navigation?.responseStatus ?? 0,
    loading: document.readyState !== "complete",
    outline: parts
      .flatMap((part) => (part.lines.length > 0 ? [part.title, ...part.lines.map(format)] : []))
      .filter(Boolean)
      .join("\n"),
    omitted: content.length - kept.size,
    links: shown.flatMap(linkOf),
  };
}

/** Keeps the lines in view, then those below, then those above from the nearest up. */
function fit(content: Line[], budget: number): Set<Line> {
  const at = (place: Place) => content.filter((line) => line.place === place);
  const kept = new Set<Line>();
  const paid = new Set<Line>();
  let left = budget;
  for (const line of [...at("view"), ...at("below"), ...at("above").reverse()]) {
    for (let due: Line | undefined = line; due && !paid.has(due); due = due.parent) {
      paid.add(due);
      left -= indent(due).length + describe(due).length + 1 + (due.control ? refAllowance : 0);
    }
    if (left < 0) break;
    kept.add(line);
  }
  return kept;
}

function withParents(lines: Line[]): Line[] {
  const all = new Set<Line>();
  const add = (line: Line | undefined): void => {
    if (!line || all.has(line)) return;
    add(line.parent);
    all.add(line);
  };
  lines.forEach(add);
  return [...all];
}

/** Names are quoted, so that no text can pose as a line or a ref. */
export function describe(line: Line): string {
  return `- ${line.role}${line.name ? ` ${JSON.stringify(line.name)}` : ""}${line.state}`;
}

function format(line: Line): string {
  const ref = line.control && refOf(line.control);
  return `${indent(line)}${describe(line)}${ref ? ` [ref=${ref}]` : ""}`;
}

function indent(line: Line): string {
  return line.parent ? `${indent(line.parent)}  ` : "";
}

function linkOf({ control, name }: Line): Link[] {
  const url = control ? addressOf(control.element) : "";
  return control && /^https?:/.test(url) && url.length <= 2048
    ? [{ url, name, method: scriptedMethod(control.element) }]
    : [];
}
