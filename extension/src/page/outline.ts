/** Reads the drawn document into lines. */

import { type Control, identify } from "./refs";
import { controlRole, givenName, groupRole, isField, isInert, nameOf } from "./roles";
import { stateOf } from "./state";
import { clip, isInline, ownLabel, tidy } from "./text";
import { attribute, childrenOf, shadowOf } from "./tree";
import { isHidden, isShown, type Place, placeOf, showsText } from "./visibility";

export interface Line {
  role: string;
  name: string;
  state: string;
  place: Place;
  parent: Line | undefined;
  control?: Control;
  /** The line only holds others, and is shown only with them. */
  group?: true;
}

export interface Outline {
  lines: Line[];
  shadowRoots: ShadowRoot[];
}

const maxLine = 1000; // characters
const maxReadTime = 8000; // milliseconds; the page is frozen meanwhile

export function readOutline(): Outline {
  const reader = new Reader();
  const root = document.body ?? document.documentElement;
  if (root) reader.read(root);
  return reader;
}

class Reader implements Outline {
  lines: Line[] = [];
  readonly shadowRoots: ShadowRoot[] = [];

  readonly #deadline = performance.now() + maxReadTime;
  readonly #rows = new Map<Element, string>();
  readonly #range = document.createRange();
  #parent: Line | undefined;

  // The run of text that is not yet a line.
  #text = "";
  #textPlace: Place | undefined;

  read(root: Element): void {
    this.#visit(root, undefined, false);
    this.#endText();
    if (performance.now() <= this.#deadline) return;
    // Where reading stopped is chance, and would show up as a change to the page.
    this.lines = this.lines.filter((line) => line.place === "view");
    this.#add("note", "The page is too large to read in full.", "view");
  }

  /** With mute, text is left out because it is already some control's name. */
  #visit(element: Element, outer: CSSStyleDeclaration | undefined, mute: boolean): void {
    const style = getComputedStyle(element);
    if (isHidden(element, style) || performance.now() > this.#deadline) return;
    const shadow = shadowOf(element);
    if (shadow) this.shadowRoots.push(shadow);

    const visible = style.visibility === "visible";
    const role = visible ? controlRole(element) || clickableRole(element, style, outer) : "";
    if (role) this.#control(element, style, role);
    else if (element.matches("input, textarea, select")) return;
    else if (element.matches("img, svg, canvas, video, iframe, [role=img]")) this.#embedded(element, visible);
    else if (groupRole(element)) this.#group(element, style, mute);
    else this.#plain(element, style, mute || namesItsField(element));
  }

  #children(element: Element, style: CSSStyleDeclaration, mute: boolean): void {
    for (const child of childrenOf(element)) {
      if (child instanceof Element) this.#visit(child, style, mute);
      else if (child instanceof Text && !mute) this.#write(child, style);
    }
  }

  #plain(element: Element, style: CSSStyleDeclaration, mute: boolean): void {
    const block = !isInline(style) || element.localName === "br";
    const oneLine =
      this.#parent?.role === "row" || this.#parent?.role === "heading" || style.display === "inline-block";
    if (
      element.matches("td, th, [role=cell], [role=gridcell], [role=columnheader]") &&
      element.previousElementSibling
    ) {
      this.#text += " | ";
    }
    const separate = () => {
      if (block && oneLine) this.#text += " ";
      else if (block) this.#endText();
    };
    separate();
    this.#children(element, style, mute);
    separate();
  }

  #group(element: Element, style: CSSStyleDeclaration, mute: boolean): void {
    const line = this.#add(groupRole(element), givenName(element), "view");
    line.group = true;
    const inner = this.#within(line, () => this.#children(element, style, mute));
    const [only] = inner;
    if (inner.length !== 1 || only?.role !== "text" || line.name) return;
    this.lines.splice(-2, 2, { ...only, role: line.role, parent: line.parent });
  }

  #control(element: Element, style: CSSStyleDeclaration, role: string): void {
    const name = nameOf(element);
    const line = this.#add(role, name, placeOf(element.getBoundingClientRect()));
    line.state = stateOf(element, name);
    line.control = { element, role, identity: identify(element, name, this.#rows) };
    if (isField(element)) return;
    // A card can hold more text than a name does, and controls of its own.
    const inner = this.#within(line, () => this.#children(element, style, false));
    if (inner.every((part) => !part.control && name.includes(part.name))) this.lines.length -= inner.length;
  }

  #embedded(element: Element, visible: boolean): void {
    if (!visible) return;
    const box = element.getBoundingClientRect();
    if (box.width <= 1 || box.height <= 1) return;
    const name = clip(ownLabel(element) || tidy(attribute(element, "title")), 150);
    if (element.localName === "iframe") this.#add("iframe", name, placeOf(box)).state = " [content not read]";
    else if (name) this.#add("img", name, placeOf(box));
  }

  /** Runs read with line as the parent, and returns the lines that it added. */
  #within(line: Line, read: () => void): Line[] {
    const start = this.lines.length;
    this.#parent = line;
    read();
    this.#endText();
    this.#parent = line.parent;
    return this.lines.slice(start);
  }

  #add(role: string, name: string, place: Place): Line {
    this.#endText();
    const line = { role, name, state: "", place, parent: this.#parent };
    this.lines.push(line);
    return line;
  }

  #write(node: Text, style: CSSStyleDeclaration): void {
    if (node.data.trim() === "") {
      this.#text += " ";
      return;
    }
    if (!showsText(style)) return;
    if (this.#text.length > maxLine) this.#endText();
    this.#text += node.data;
    if (this.#textPlace === "view") return;
    this.#range.selectNodeContents(node);
    this.#textPlace = placeOf(this.#range.getBoundingClientRect());
  }

  #endText(): void {
    const [text, place] = [this.#text, this.#textPlace];
    this.#text = "";
    this.#textPlace = undefined;
    if (!place) return;
    for (const name of tidy(text).match(pieces) ?? []) {
      this.lines.push({ role: "text", name: name.trim(), state: "", place, parent: this.#parent });
    }
  }
}

/** Splits a long text, at a space if there is one. */
const pieces = new RegExp(`.{1,${maxLine}}(?: |$)|.{${maxLine}}`, "gu");

/** Finds the controls that only a script knows about. */
function clickableRole(
  element: Element,
  style: CSSStyleDeclaration,
  outer: CSSStyleDeclaration | undefined,
): string {
  const looksIt =
    element.hasAttribute("onclick") || (style.cursor === "pointer" && outer?.cursor !== "pointer");
  return looksIt && outer && style.display !== "contents" && !namesItsField(element) && !isInert(element)
    ? "clickable"
    : "";
}

function namesItsField(element: Element): boolean {
  const field = element instanceof HTMLLabelElement ? element.control : null;
  return field !== null && isField(field) && isShown(field) && !givenName(field);
}
