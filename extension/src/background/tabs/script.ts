/** Runs the page script's methods in a tab, and never waits on a page for long. */

import { apiKey, type PageApi } from "../../page/api";
import { answerScans, scanEvents } from "../../page/listeners";
import { messageOf } from "../../shared/rpc";
import { refuseIfHeld } from "./held";

// In milliseconds.
const responseTime = 5000; // for a page to run anything at all
const workTime = 12_000;
const recheckTime = 250;

/** The page script's own refusal: it ran, and says why it did nothing. */
export class Refusal extends Error {}

/** The page runs no script: a dialog holds it, or it is busy. */
export class Unresponsive extends Error {}

/** The document has gone, and another may be on its way. */
export class PageLeft extends Error {}

/** One document in one tab. Nothing sent to it can reach the tab's next document. */
export interface Doc {
  tabId: number;
  documentId: string;
  /** Zero for the tab's own document. */
  frameId: number;
  /** Whose rules apply: a frame with no web address of its own has its parent's. */
  url: string;
  /** The document that has this one in a frame. */
  parent?: Doc;
  /** Known only for the tab's own document. */
  readyState?: DocumentReadyState;
}

/** Returns the document that a tab shows now. */
export async function documentIn(tabId: number): Promise<Doc> {
  refuseIfHeld(tabId);
  return bounded(probe(tabId), responseTime, () => probe(tabId)).catch(async (error) => {
    throw error instanceof Unresponsive ? error : ((await missingSwitch(tabId, error)) ?? error);
  });
}

const switches = "on VoiceAgent's Details page under chrome://extensions";

/** Names the browser's switch that may keep the extension out of a tab. */
async function missingSwitch(tabId: number, error: unknown): Promise<Error | undefined> {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (!tab) return new Error(messageOf(error) + (await incognitoNote()));
  if (!tab.url?.startsWith("file:")) return undefined;
  return new Error(
    `This tab shows a local file. To have it read, the user must turn on "Allow access to file URLs" ${switches}.`,
  );
}

/** Returns a sentence to add when a tab is missing: the browser denies that an incognito one exists. */
export async function incognitoNote(): Promise<string> {
  if (await chrome.extension.isAllowedIncognitoAccess()) return "";
  return ` For an incognito tab, the user must turn on "Allow in Incognito" ${switches}.`;
}

async function probe(tabId: number): Promise<Doc> {
  const func = () => ({ readyState: document.readyState, url: location.href });
  const [frame] = await chrome.scripting.executeScript({ target: { tabId }, injectImmediately: true, func });
  if (!frame?.result) throw new Error("the frame has gone");
  return { tabId, documentId: frame.documentId, frameId: 0, ...frame.result };
}

/** Waits for a script that was injected into doc, unless the tab leaves doc first. */
export function inDocument<T>(doc: Doc, script: Promise<T>, limit = responseTime): Promise<T> {
  return bounded(script, limit, async () => {
    const { tabId, frameId } = doc;
    const now = await (frameId === 0 ? probe(tabId) : chrome.webNavigation.getFrame({ tabId, frameId }));
    if (now?.documentId === doc.documentId) return script;
    throw new Error("the document has gone");
  });
}

export function targetOf({ tabId, documentId }: Doc): chrome.scripting.InjectionTarget {
  return { tabId, documentIds: [documentId] };
}

type Reply = { value: unknown } | { error: string } | "absent";

export async function ask<M extends keyof PageApi>(
  doc: Doc,
  method: M,
  ...params: Parameters<PageApi[M]>
): Promise<Awaited<ReturnType<PageApi[M]>>> {
  const where = { target: targetOf(doc), injectImmediately: true };
  const call = async () => {
    const script = chrome.scripting.executeScript({
      ...where,
      func: callInPage,
      args: [apiKey, method, params],
    });
    return (await inDocument(doc, script, workTime))[0]?.result;
  };
  let reply = await call();
  if (reply === "absent") {
    const scripts = [
      chrome.scripting.executeScript({ ...where, files: ["page/main.js"] }),
      chrome.scripting.executeScript({ ...where, world: "MAIN", func: answerScans, args: [scanEvents] }),
    ];
    await inDocument(doc, Promise.all(scripts));
    reply = await call();
  }
  if (!reply || reply === "absent") throw pageLeft();
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.value as Awaited<ReturnType<PageApi[M]>>;
}

/** Runs in the page, so it can use nothing from this file. The browser would drop what it throws. */
async function callInPage(key: string, method: string, params: unknown[]): Promise<Reply> {
  const api = (globalThis as Record<symbol, Record<string, (...params: unknown[]) => unknown>>)[
    Symbol.for(key)
  ];
  if (!api) return "absent";
  try {
    return { value: await api[method]?.(...params) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

/**
 * Limits the wait for an injected script, and puts the browser's errors in plain
 * words. A page that enters the back-forward cache freezes with its scripts
 * unanswered, so recheck runs now and then and may settle the matter instead.
 */
async function bounded<T>(script: Promise<T>, limit: number, recheck: () => Promise<T>): Promise<T> {
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  const follow = (attempt: Promise<T>) => attempt.then(resolve, (error) => reject(explain(messageOf(error))));
  const message = "The page is not responding. It may be showing a dialog, which only the user can answer.";
  const timer = setTimeout(() => reject(new Unresponsive(message)), limit);
  const ticker = setInterval(() => follow(recheck()), recheckTime);
  void follow(script);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    clearInterval(ticker);
  }
}

function explain(message: string): Error {
  if (/error page/i.test(message)) {
    return new Error(
      "The page failed to load, and the tab shows the browser's error page. The address may be wrong, or the site down.",
    );
  }
  if (/cannot access|cannot be scripted|permission/i.test(message)) {
    return new Error(
      "This tab is blank or shows a protected page, such as the browser's settings or its store, " +
        "which cannot be read or clicked. Use navigate to open a website.",
    );
  }
  if (/no tab/i.test(message)) return new Error("The tab has closed.");
  return /frame|document/i.test(message)
    ? pageLeft()
    : new Error(`The browser could not reach the page: ${message}`);
}

function pageLeft(): Error {
  return new PageLeft("The tab moved on to another page meanwhile. Take a new snapshot.");
}
