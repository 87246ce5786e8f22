/** The marks on this document: each is drawn, perhaps waits for the user, and ends once. */

import type { Mark } from "../protocol.gen";
import { type Deed, showsWall, watchControl, watchWall } from "./deeds";
import { readValue } from "./fields";
import { drawMessage, drawOutline } from "./overlay";
import { resolve } from "./refs";
import { isField, nameOf } from "./roles";
import { visibleText } from "./text";
import { isShown } from "./visibility";

const answerTime = 5000; // milliseconds that one question about a mark may stay open
const maxText = 2000; // characters

interface Drawn {
  ended: Promise<Deed>;
  end: (deed: Deed) => void;
}

const marks = new Map<number, Drawn>();
let lastId = 0;

function drawMark({ ref, label, milliseconds, waits, wallOnly }: Mark): number {
  const element = ref ? resolve(ref).element : undefined;
  if (element && !isShown(element))
    throw new Error(`${ref} is hidden now, so it cannot be pointed at. Take a new snapshot.`);

  const id = ++lastId;
  const { promise: ended, resolve: end } = Promise.withResolvers<Deed>();
  const over = new AbortController();
  const { signal } = over;
  const timer = setTimeout(end, milliseconds, "none");
  marks.set(id, { ended, end });
  void ended.then(() => {
    clearTimeout(timer);
    over.abort();
    if (!waits) marks.delete(id);
  });
  addEventListener("pagehide", () => end("moved"), { signal });

  if (element) {
    drawOutline(element, label, signal);
    if (waits) watchControl(element, end, signal);
  } else if (wallOnly && !showsWall()) {
    end("cleared");
  } else {
    drawMessage(label, end, signal);
    watchWall(end, signal);
  }
  return id;
}

function eraseMark(id: number): void {
  marks.get(id)?.end("none");
  marks.delete(id);
}

/** Returns how a mark ended, or "" if it is still waiting after a while. */
function deedOf(id: number): Promise<Deed | ""> {
  const stillWaiting = new Promise<"">((answer) => setTimeout(answer, answerTime, ""));
  return Promise.race([marks.get(id)?.ended ?? ("none" as const), stillWaiting]);
}

function textAt(ref: string): string {
  const { element } = resolve(ref);
  if (isField(element)) return (readValue(element) ?? "(withheld)").slice(0, maxText).toWellFormed();
  return visibleText(element, maxText) || nameOf(element);
}

export const guiding = { drawMark, eraseMark, deedOf, textAt };
