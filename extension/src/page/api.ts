/** The contract between the service worker and the script that it puts in a page's isolated world. */

import type { Click, Page } from "../protocol.gen";

/** Names, through Symbol.for, the global that holds the PageApi. An element's id cannot shadow a symbol. */
export const apiKey = "voiceagent.page";

/** The DOM event by which the page's own world reports a PageEvent, as JSON. */
export const eventName = "voiceagent-page-event";

export type View = Omit<Page, "tab">;

export interface PageApi {
  /** Waits briefly for a new page to draw itself. */
  settle(): Promise<void>;

  snapshot(): Promise<View>;
  inspect(ref: string): { seal: string; facts: Click };

  /**
   * Clicks what inspect sealed, unless the deadline (in epoch milliseconds) has
   * passed. Returns an address if the click is to open one in a new tab.
   */
  click(seal: string, deadline: number): string;

  /** Waits for the page to react to the click, and says how it did. */
  aftermath(): Promise<Aftermath>;
}

export type Aftermath = { kind: "leaving" | "unchanged" } | { kind: "changed"; view: View; gone: string };

/** What the page's own scripts did during a click. */
export type PageEvent = { type: "dialog"; text: string } | { type: "answered" } | { type: "blocked" };

/** What the page script sends to the worker. */
export type PageMessage = { reserveRefs: number } | { pageEvent: PageEvent };
