/** Shows where an interrupted reply was cut off. */

import { h } from "../../shared/ui/dom";

const letter = /[\p{L}\p{N}]/gu;
const anchorLetters = 16;

const lettersOf = (text: string) => text.match(letter)?.join("") ?? "";

export function wasCutShort(reply: string, heard: string): boolean {
  return lettersOf(heard).length < lettersOf(reply).length;
}

/**
 * Greys what follows the heard words. It changes the elements, since the browser
 * works out every CSS highlight again whenever a later reply grows.
 */
export function markUnheard(reply: HTMLElement, heard: string): void {
  const first = splitAfter(reply, heard);
  let node: Node | null = first ? grey(first) : null;
  while (node && node !== reply) node = node.nextSibling ? grey(node.nextSibling) : node.parentNode;
}

/** Returns the text that starts after the heard words. They are Markdown and the reply is not, so only letters are compared. */
function splitAfter(reply: HTMLElement, heard: string): Text | undefined {
  const places: [node: Text, offset: number][] = [];
  let shown = "";
  const walker = document.createTreeWalker(reply, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    for (const match of node.data.matchAll(letter)) {
      places[shown.length] = [node, match.index];
      shown += match[0];
    }
  }
  const said = lettersOf(heard);
  const anchor = said.slice(-anchorLetters);
  const found = shown.lastIndexOf(anchor, said.length - anchor.length);
  const [node, offset] = (found >= 0 && places[found + anchor.length]) || [];
  return node?.splitText(offset ?? 0);
}

/** Returns the node, or what it is now wrapped in. Text in a formula or a diagram cannot be wrapped. */
function grey(node: Node): Node {
  if (node instanceof Element) node.classList.add("unheard");
  if (!(node instanceof Text && node.data.trim() && node.parentNode instanceof HTMLElement)) return node;
  const span = h("span", { class: "unheard" });
  node.replaceWith(span);
  span.append(node);
  return span;
}

export function unheardNote(heard: string): string {
  const words = heard.replace(/[*_`#]/g, "").match(/\S+/g) ?? [];
  if (words.length === 0) return "Stopped before any of it was heard";
  const last = words.slice(-5).join(" ").slice(-60);
  return `Heard up to “${words.length > 5 ? "…" : ""}${last}”`;
}
