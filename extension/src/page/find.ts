/** Searches the outline as a person would ask: whatever the case, the accents or a slip of the pen. */

import type { Excerpt } from "../protocol.gen";
import { type Line, readOutline } from "./outline";
import { controlOf } from "./refs";
import { viewOf } from "./snapshot";

const maxHits = 15;
const budget = 5000; // characters
const reach = 6; // lines of a hit's row or item, on each side
const margin = 120; // characters of a long text, on each side

enum Fit {
  None,
  Near,
  Words,
  Part,
  Phrase,
  Whole,
}

export async function find(text: string): Promise<Excerpt> {
  const query = fold(text) || text.trim();
  const { lines } = readOutline();
  const fits = lines.map((line) => fitOf(query, line));
  const best = fits.reduce((a, b) => Math.max(a, b), Fit.None);
  // 4900 is no match for 490 while 490 is there.
  const least = Math.max(Math.min(best, isNumber(query) ? Fit.Phrase : Fit.Part), Fit.Near);
  const hits = fits.flatMap((fit, index) => (fit >= least ? { fit, index } : []));
  const chosen = hits.sort((a, b) => b.fit - a.fit).slice(0, maxHits);

  const kept = new Set(chosen.flatMap(({ index }) => around(lines, index)));
  for (const line of kept) line.name = excerpt(line.name, text);
  for (const { index } of chosen) point(lines[index], query);
  const shown = lines.filter((line) => kept.has(line));
  for (const line of shown) Object.assign(line, { place: "view", group: undefined });
  const view = await viewOf(shown, budget);
  return { url: "", text: view.outline, links: view.links, hits: hits.length, near: best === Fit.Near };
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|(?<=\d)[,.'](?=\d{3}\b)/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function fitOf(query: string, line: Line): Fit {
  const name = fold(line.name) || line.name;
  if (name === query) return Fit.Whole;
  const text = ` ${name} ${fold(detailsOf(line))} `;
  if (text.includes(` ${query} `)) return Fit.Phrase;
  if (text.includes(query)) return Fit.Part;
  // "Delete button" and "Ada delete" name a role or a row as well.
  const wanted = query.split(" ");
  const words = `${text}${line.role} ${line.parent?.nodes ? fold(line.parent.name) : ""}`.split(" ");
  const missing = wanted.filter((word) => !words.some((other) => begins(other, word)));
  if (missing.length === 0) return Fit.Words;
  const lost = missing.filter((word) => !words.some((other) => isSlip(word, other)));
  return lost.length <= wanted.length / 3 && !lost.some(isNumber) ? Fit.Near : Fit.None;
}

function detailsOf({ control, state }: Line): string {
  const values = state.match(/"(?:[^"\\]|\\.)*"/g)?.join(" ") ?? "";
  const list = control?.element;
  if (!(list instanceof HTMLSelectElement)) return values;
  return [...list.options].map((option) => option.label).join(" ");
}

function isNumber(word: string): boolean {
  return /\d/.test(word);
}

function begins(word: string, start: string): boolean {
  return isNumber(start) ? word === start : word.startsWith(start);
}

/** Reports whether two words differ by one letter, or by a swap of two. */
function isSlip(a: string, b: string): boolean {
  if (a.length < 4 || Math.abs(a.length - b.length) > 1 || isNumber(a)) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const restAgrees = (skipA: number, skipB: number) => a.slice(i + skipA) === b.slice(i + skipB);
  const isSwap = a[i] === b[i + 1] && a[i + 1] === b[i] && restAgrees(2, 2);
  return isSwap || restAgrees(1, 1) || restAgrees(1, 0) || restAgrees(0, 1);
}

function elementOf(line: Line | undefined): Element | null {
  return line?.control?.element ?? line?.nodes?.[0]?.parentElement ?? null;
}

/** Returns a line with the rest of its row or item, else with its neighbours. */
function around(lines: Line[], index: number): Line[] {
  const item = elementOf(lines[index])?.closest("tr, li, article, [role=row], [role=listitem]");
  if (!item)
    return lines
      .slice(Math.max(index - 1, 0), index + 2)
      .filter((line) => !line.group || line === lines[index]);
  return lines
    .slice(Math.max(index - reach, 0), index + reach + 1)
    .filter((line) => item.contains(elementOf(line)));
}

function excerpt(name: string, text: string): string {
  if (name.length <= 3 * margin) return name;
  const start = Math.max(name.toLowerCase().indexOf(text.toLowerCase()) - margin, 0);
  const end = start + text.length + 2 * margin;
  return `${start > 0 ? "…" : ""}${name.slice(start, end).toWellFormed()}${end < name.length ? "…" : ""}`;
}

/** Gives a hit in plain text a ref too, so that it can be scrolled to, pointed at or clicked. */
function point(line: Line | undefined, query: string): void {
  if (!line?.nodes || line.control) return;
  const node = line.nodes.find(({ data }) => fold(data).includes(query)) ?? line.nodes[0];
  if (node?.parentElement) line.control = controlOf(node.parentElement);
}
