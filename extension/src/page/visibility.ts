/** What a sighted user can see. Text that they cannot is where pages hide orders for a model. */

const neverContent = new Set([
  "script",
  "style",
  "noscript",
  "template",
  "head",
  "datalist",
  "title",
  "desc",
  "defs",
]);

/** Reports whether an element and all in it are not drawn at all. */
export function isUndrawn(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    style.display === "none" || style.contentVisibility === "hidden" || neverContent.has(element.localName)
  );
}

/** Reports whether an element and all in it are out of sight, wherever the user scrolls. */
export function isHidden(element: Element, style: CSSStyleDeclaration): boolean {
  if (isUndrawn(element, style)) return true;
  if (style.display === "contents" || element === document.body) return false;
  // A see-through checkbox usually lies over its own custom drawing.
  if (style.opacity === "0" && !isNativeToggle(element)) return true;
  if (/^inset\((50|100)%\)$/.test(style.clipPath)) return true;

  const placed = style.position === "absolute" || style.position === "fixed";
  if (placed && /^rect\(([01]px,? ?){4}\)$/.test(style.getPropertyValue("clip"))) return true;
  const clips = style.overflowX !== "visible" && style.overflowY !== "visible";
  if (!placed && !clips) return false;
  const box = element.getBoundingClientRect();
  if (clips && (box.width <= 1 || box.height <= 1)) return true;
  return (
    placed &&
    (Number.parseFloat(style.left) <= -999 || Number.parseFloat(style.top) <= -999) &&
    (box.right < 0 || box.bottom < 0)
  );
}

export function isShown(element: Element): boolean {
  return (
    element.checkVisibility({ visibilityProperty: true }) && !isHidden(element, getComputedStyle(element))
  );
}

/** Reports whether text written directly in an element with this style can be read. */
export function showsText(style: CSSStyleDeclaration): boolean {
  const transparent = /^rgba\(.*, 0\)$/.test(style.color) && style.backgroundClip !== "text";
  return (
    style.visibility === "visible" &&
    !transparent &&
    Number.parseFloat(style.fontSize) >= 2 &&
    !(Number.parseFloat(style.textIndent) <= -999)
  );
}

export function isNativeToggle(element: Element | null): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");
}

/** Where something lies, seen from the viewport. */
export type Place = "view" | "below" | "above";

export function placeOf(box: DOMRect): Place {
  if (box.bottom < 0 || box.right < 0) return "above";
  return box.top >= innerHeight || box.left >= innerWidth ? "below" : "view";
}
