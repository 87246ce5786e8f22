/** The latest search of a page, across its frames. */

import type { FindPlace, TextSearch } from "../../protocol.gen";
import { docsIn, eraseIn, inEach } from "./reach";
import { ask, type Doc } from "./script";

let latest: { docs: Doc[]; text: string; index: number } | undefined;

/** Searches afresh each time, since the page may have changed. */
export async function find({ reach, text }: TextSearch): Promise<FindPlace> {
  const docs = await docsIn(reach);
  const earlier = !text && latest?.docs[0]?.documentId === docs[0]?.documentId ? latest : undefined;
  const sought = text || earlier?.text;
  if (!sought) return { number: 0, count: 0 };
  if (!earlier) await clearFound();

  const found = await inEach(docs, (doc) => ask(doc, "findText", sought));
  const count = found.reduce((sum, { value }) => sum + value.count, 0);
  if (count === 0) return { number: 0, count };
  const index = (earlier ? earlier.index + 1 : (found[0]?.value.above ?? 0)) % count;
  latest = { docs, text: sought, index };
  let rest = index;
  for (const { doc, value } of found) {
    if (value.count > 0) await ask(doc, "showFound", rest);
    rest -= value.count;
  }
  return { number: index + 1, count };
}

export function clearFound(): Promise<void> {
  const docs = latest?.docs ?? [];
  latest = undefined;
  return eraseIn(docs, "clearFound");
}
