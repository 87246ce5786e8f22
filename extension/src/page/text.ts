import { attribute, childrenOf } from "./tree";
import { isHidden, isUndrawn, showsText } from "./visibility";

/** Removes the invisible characters that can smuggle or reorder words. */
export function plain(text: string): string {
  return text.replace(/[\u00ad\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, "").toWellFormed();
}

/** Puts plain text on one line. */
export function tidy(text: string): string {
  return plain(text)
    .replace(/[\s\u0085]+/g, " ")
    .trim();
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

export function isInline(style: CSSStyleDeclaration): boolean {
  return style.display === "inline" || style.display === "contents";
}

/** Returns about the first limit characters of the text that an element shows. */
export function visibleText(element: Element, limit: number): string {
  return gather(element, limit, false);
}

/** Like visibleText, but as a screen reader would say it: with its labels and its images' descriptions. */
export function spokenText(element: Element, limit: number): string {
  return gather(element, limit, true);
}

const editors = "[role=textbox], [contenteditable]:not([contenteditable=false], [contenteditable] *)";

function gather(root: Element, limit: number, spoken: boolean): string {
  let text = "";
  let spaced = true; // asking a string that is being built how it ends would copy it each time
  const write = (part: string): void => {
    if (part === "" || (part === " " && spaced)) return;
    text += part;
    spaced = part.endsWith(" ");
  };
  const visit = (element: Element, style: CSSStyleDeclaration): void => {
    // What a field holds is never part of other text, so no secret gets out this way.
    if (element.matches("input, textarea, select")) return;
    if ((spoken || element !== root) && element.matches(editors)) return;
    for (const child of childrenOf(element)) {
      if (text.length > limit) return;
      if (child instanceof Text && (spoken ? style.visibility === "visible" : showsText(style, element))) {
        write(child.data.replace(/\s+/g, " "));
      }
      if (!(child instanceof Element)) continue;
      const inner = getComputedStyle(child);
      if (spoken ? isUndrawn(child, inner) : isHidden(child, inner)) continue;
      const label = spoken ? ownLabel(child) : "";
      const gap = label || !isInline(inner) || child.localName === "br" ? " " : "";
      write(gap);
      if (label) write(label);
      else visit(child, inner);
      write(gap);
    }
  };
  visit(root, getComputedStyle(root));
  return clip(tidy(text), limit);
}

/** Returns the label that an element gives itself in place of its content. */
export function ownLabel(element: Element): string {
  const drawing = element.localName === "svg" ? element.querySelector("title")?.textContent : "";
  return tidy(attribute(element, "aria-label") || attribute(element, "alt") || drawing || "");
}
