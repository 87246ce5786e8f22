import type { Page } from "../../protocol.gen";
import { ask, type Doc, documentIn } from "./script";
import { snapshotOf } from "./snapshot";

// In milliseconds.
const pollTime = 50;
const assetTime = 3000; // after which a parsed page is read without its slow images
const loadTime = 15_000;

export { snapshotOf };

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Waits for the navigation under way in a tab, and returns the document that
 * it ends on. That is still the old one after a download or a jump within the page.
 */
export async function awaitLoad(tabId: number, old: Doc | undefined, signal: AbortSignal): Promise<Doc> {
  const began = Date.now();
  for (;;) {
    await pause(pollTime);
    signal.throwIfAborted();
    const tab = await chrome.tabs.get(tabId).catch(() => undefined);
    if (!tab) throw new Error("The tab has closed.");
    if (tab.status === "complete" && !tab.pendingUrl) return documentIn(tabId);

    const waited = Date.now() - began;
    if (waited < assetTime) continue;
    const doc = await documentIn(tabId).catch(() => undefined);
    const arrived = doc && doc.documentId !== old?.documentId;
    if (arrived && (doc.readyState !== "loading" || waited > loadTime)) return doc;
    if (doc && !arrived && tab.url && !tab.pendingUrl && old?.readyState !== "complete") return doc;
    if (waited > loadTime) {
      throw new Error(
        `The page did not load within ${loadTime / 1000} seconds. The site may be slow, or a dialog may be waiting for the user.`,
      );
    }
  }
}

export async function navigate(tabId: number, url: string, signal: AbortSignal): Promise<Page> {
  if (!/^https?:\/\//.test(url)) throw new Error("Only http and https addresses are opened.");
  const old = await documentIn(tabId).catch(() => undefined);
  signal.throwIfAborted();
  await chrome.tabs.update(tabId, { url });
  const doc = await awaitLoad(tabId, old, signal);
  if (doc.documentId === old?.documentId && !url.includes("#")) {
    throw new Error("The tab stayed on its page. The address may be a download, or the user chose to stay.");
  }
  return firstLook(doc, signal);
}

/** Reads a page that has just loaded, which may still redirect or draw itself by script. */
export async function firstLook(doc: Doc, signal: AbortSignal): Promise<Page> {
  await ask(doc, "settle").catch(() => {});
  const now = await documentIn(doc.tabId);
  return snapshotOf(now.documentId === doc.documentId ? doc : await awaitLoad(doc.tabId, doc, signal));
}
