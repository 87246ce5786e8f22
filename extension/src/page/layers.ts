/** Says what lies on top of what, where the order of the markup does not. */

import { colorMarks } from "./looks";
import type { Line } from "./outline";
import { marked } from "./state";
import { visibleText } from "./text";
import { isShown } from "./visibility";

const maxLabel = 40;
const maxBlocks = 100; // in one pane

/** A block is painted at a place of its own, as an event is on a calendar. */
export function isBlock(element: Element, style: CSSStyleDeclaration): boolean {
  return style.position === "absolute" && colorMarks(element, style).length > 0;
}

/** Tells each nameless slot among the lines which block takes it up. */
export function markTakenSlots(lines: Line[], blocks: Element[]): void {
  if (blocks.length === 0 || blocks.length > maxBlocks) return;
  const isPopup = (block: Element) =>
    lines.filter(({ control }) => control && block.contains(control.element)).length > 2;
  const boxes = blocks
    .filter((block) => !isPopup(block))
    .map((block) => ({ block, box: block.getBoundingClientRect() }));
  for (const line of lines) {
    const slot = line.role === "clickable" && !line.name ? line.control?.element : undefined;
    if (!slot) continue;
    const { x, y } = centreOf(slot);
    const over = boxes.findLast(
      ({ block, box }) =>
        x > box.left && x < box.right && y > box.top && y < box.bottom && !block.contains(slot),
    );
    if (over) line.state += marked(labelled("under", over.block));
  }
}

/** A solid has faces that are turned in three dimensions, as a cube or a carousel does. */
export function isSolid(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.transformStyle !== "preserve-3d") return false;
  const isTurned = (face: Element) => {
    const { m13, m23 } = transformOf(face);
    return Math.abs(m13) + Math.abs(m23) > 0.1;
  };
  return [...element.children].filter(isTurned).length > 1;
}

/** Says which face of a solid is towards the user. */
export function frontMarks(solid: Element): string[] {
  const turn = transformOf(solid);
  const nearness = (face: Element) => turn.multiply(transformOf(face)).m43;
  const [face] = [...solid.children].sort((a, b) => nearness(b) - nearness(a));
  return face && isShown(face) ? labelled("front", face) : [];
}

function transformOf(element: Element): DOMMatrix {
  const { transform } = getComputedStyle(element);
  return new DOMMatrix(transform.startsWith("matrix") ? transform : undefined);
}

function centreOf(element: Element): DOMPoint {
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMPoint(x + width / 2, y + height / 2);
}

function labelled(mark: string, element: Element): string[] {
  const label = visibleText(element, maxLabel);
  return label ? [`${mark}=${JSON.stringify(label)}`] : [];
}
