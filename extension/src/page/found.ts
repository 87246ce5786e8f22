/** Highlights a text wherever it shows, whatever its case, accents, spaces and punctuation. */

import { isInline } from "./text";
import { childrenOf, rootOf } from "./tree";
import { isHidden, showsText } from "./visibility";

const maxMatches = 1000;

const [allName, currentName] = ["voiceagent-found", "voiceagent-found-current"];
const css = `
  ::highlight(${allName}) { color: #1c1400; background: #ffec80; }
  ::highlight(${currentName}) { color: #1c1400; background: #ff9632; }
`;

let matches: Range[] = [];
let sheet: CSSStyleSheet | undefined;
const styled = new Set<Document | ShadowRoot>();

/** Returns how many matches there are, and how many of them lie above the view. */
export function findText(text: string): { count: number; above: number } {
  clearFound();
  const sought = fold(text);
  if (sought && document.body) matches = blocksIn(document.body).flatMap((nodes) => rangesOf(sought, nodes));
  matches = matches.filter((range) => range.getClientRects().length > 0).slice(0, maxMatches);
  // A page's content security policy would refuse a style element.
  sheet ??= new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const { startContainer } of matches) styled.add(rootOf(startContainer as Element));
  for (const root of styled) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  CSS.highlights.set(allName, new Highlight(...matches));
  return {
    count: matches.length,
    above: matches.filter((range) => range.getBoundingClientRect().top < 0).length,
  };
}

/** Scrolls to one match and sets it off from the others. An index that this document lacks sets off none. */
export function showFound(index: number): void {
  const range = matches[index];
  CSS.highlights.set(currentName, Object.assign(new Highlight(...(range ? [range] : [])), { priority: 1 }));
  if (!range) return;
  range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  // Its paragraph may be taller than the window.
  const { top, bottom } = range.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) scrollBy({ top: top - innerHeight / 2, behavior: "instant" });
}

export function clearFound(): void {
  matches = [];
  for (const name of [allName, currentName]) CSS.highlights.delete(name);
  for (const root of styled)
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  styled.clear();
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Returns the shown text nodes, in runs that no block's edge divides. */
function blocksIn(root: Element): Text[][] {
  const blocks: Text[][] = [[]];
  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    if (isHidden(element, style) || element.matches("input, textarea, select")) return;
    if (!isInline(style)) blocks.push([]);
    for (const child of childrenOf(element)) {
      if (child instanceof Element) visit(child);
      else if (child instanceof Text && showsText(style, element)) blocks.at(-1)?.push(child);
    }
    if (!isInline(style)) blocks.push([]);
  };
  visit(root);
  return blocks;
}

/** A letter that can only begin a word if none comes before it, unlike those of Chinese or Japanese. */
const spacedLetter = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d]/u;

/** Finds the matches that begin a word. */
function rangesOf(sought: string, nodes: Text[]): Range[] {
  if (!fold(nodes.map(({ data }) => data).join("")).includes(sought)) return [];
  let text = "";
  let before = "";
  const places: { node: Text; start: number; end: number; begins: boolean }[] = [];
  for (const node of nodes) {
    for (const { 0: character, index: start } of node.data.matchAll(/./gsu)) {
      const begins = start === 0 || !spacedLetter.test(before);
      text += fold(character);
      while (places.length < text.length) places.push({ node, start, end: start + character.length, begins });
      before = character;
    }
  }
  const ranges: Range[] = [];
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + 1)) {
    const [first, last] = [places[at], places[at + sought.length - 1]];
    if (!first?.begins || !last) continue;
    const range = new Range();
    range.setStart(first.node, first.start);
    range.setEnd(last.node, last.end);
    ranges.push(range);
  }
  return ranges;
}
