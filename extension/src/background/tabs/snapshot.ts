import type { Page } from "../../protocol.gen";
import { ask, type Doc } from "./script";

export async function snapshotOf(doc: Doc): Promise<Page> {
  return { tab: doc.tabId, ...(await ask(doc, "snapshot")) };
}
