/** Learns of the dialogs and pop-ups that a page opens, without answering any for the user. */

import { eventName, type PageEvent, type PageMessage } from "../../page/api";
import { type Doc, inDocument, targetOf } from "./script";

/** Passes the page's events to listener until signal aborts. */
export async function watchDialogs(
  doc: Doc,
  signal: AbortSignal,
  listener: (event: PageEvent) => void,
): Promise<void> {
  const hear = (message: PageMessage, sender: chrome.runtime.MessageSender) => {
    if (sender.documentId === doc.documentId && "pageEvent" in message) listener(message.pageEvent);
  };
  chrome.runtime.onMessage.addListener(hear);
  signal.addEventListener("abort", () => chrome.runtime.onMessage.removeListener(hear));
  await inDocument(
    doc,
    chrome.scripting.executeScript({
      target: targetOf(doc),
      world: "MAIN",
      injectImmediately: true,
      func: announceDialogs,
      args: [eventName],
    }),
  );
}

/**
 * Runs in the page's own world, so it can use nothing from this file. A dialog
 * freezes the page, so for a few seconds each one is announced before it opens.
 */
function announceDialogs(name: string): void {
  type Opener = (...args: unknown[]) => unknown;
  const page = window as unknown as Record<string, Opener>;
  const tell = (event: PageEvent) => dispatchEvent(new CustomEvent(name, { detail: JSON.stringify(event) }));
  for (const method of ["alert", "confirm", "prompt", "open"]) {
    const original = page[method];
    if (!original) continue;
    let active = true;
    const wrapper: Opener = (...args) => {
      if (!active) return original.apply(window, args);
      if (method !== "open") tell({ type: "dialog", text: String(args[0] ?? "") });
      const result = original.apply(window, args);
      if (method !== "open") tell({ type: "answered" });
      else if (result === null) tell({ type: "blocked" });
      return result;
    };
    page[method] = wrapper;
    setTimeout(() => {
      active = false;
      if (page[method] === wrapper) page[method] = original;
    }, 5000);
  }
}
