/** Makes a click and finds out what came of it. */

import type { Outcome, Target } from "../../protocol.gen";
import { messageOf } from "../../shared/rpc";
import { watchDialogs } from "./dialogs";
import { awaitLoad, firstLook } from "./load";
import { ask, type Doc, documentIn, Refusal, Unresponsive } from "./script";

// In milliseconds.
const startTime = 3000; // within which the page must begin the click, or not make it
const dialogTime = 200; // after which an unanswered dialog is the outcome

const maxDialogText = 1000;

/** What the browser reported while the click was under way. */
interface Signs {
  newTab?: number;
  blocked?: boolean;
}

/** Once the click is known to have been made, any later failure is an outcome and not an error. */
export async function click({ tab, seal }: Target, cancelled: AbortSignal): Promise<Outcome> {
  const doc = await documentIn(tab);
  const finished = new AbortController();
  const signal = AbortSignal.any([cancelled, finished.signal]);
  const signs: Signs = {};
  const dialog = Promise.withResolvers<Outcome>();
  let dialogTimer: ReturnType<typeof setTimeout> | undefined;

  const noteTab = ({ id, openerTabId }: chrome.tabs.Tab) => {
    if (openerTabId === tab) signs.newTab ??= id;
  };
  chrome.tabs.onCreated.addListener(noteTab);
  try {
    await watchDialogs(doc, finished.signal, (event) => {
      clearTimeout(dialogTimer);
      if (event.type === "blocked") signs.blocked = true;
      if (event.type !== "dialog") return;
      const detail = String(event.text).slice(0, maxDialogText).toWellFormed();
      dialogTimer = setTimeout(() => dialog.resolve({ kind: "dialog", detail }), dialogTime);
    });
    signal.throwIfAborted();
    return await Promise.race([act(doc, seal, signs, signal), dialog.promise]);
  } finally {
    chrome.tabs.onCreated.removeListener(noteTab);
    finished.abort();
  }
}

async function act(doc: Doc, seal: string, signs: Signs, signal: AbortSignal): Promise<Outcome> {
  const url = await ask(doc, "click", seal, Date.now() + startTime).catch((error) => {
    throw error instanceof Refusal
      ? error
      : new Error(`The click may or may not have been made. ${messageOf(error)}`);
  });
  try {
    if (url) signs.newTab = await openBeside(doc.tabId, url);
    return await follow(doc, signs, signal);
  } catch (error) {
    return {
      kind: "unreadable",
      detail: (signs.newTab ? `A new tab opened, tab ${signs.newTab}. ` : "") + messageOf(error),
    };
  }
}

async function openBeside(openerTabId: number, url: string): Promise<number | undefined> {
  const { windowId, index, active } = await chrome.tabs.get(openerTabId);
  return (await chrome.tabs.create({ url, openerTabId, windowId, index: index + 1, active })).id;
}

async function follow(doc: Doc, signs: Signs, signal: AbortSignal): Promise<Outcome> {
  const look = () =>
    ask(doc, "aftermath").catch((error) => {
      if (error instanceof Unresponsive || error instanceof Refusal) throw error;
      return { kind: "leaving" } as const;
    });
  let result = signs.newTab ? undefined : await look();
  if (result?.kind === "leaving") {
    const next = await awaitLoad(doc.tabId, doc, signal);
    if (next.documentId !== doc.documentId)
      return { kind: "navigated", page: await firstLook(next, signal), detail: "" };
    result = await look();
    if (result.kind !== "changed") {
      return {
        kind: "unreadable",
        detail: "A request was sent, but the tab stayed on its page. It may be a download.",
      };
    }
  }
  if (signs.newTab) {
    return {
      kind: "opened",
      page: await firstLook(await awaitLoad(signs.newTab, undefined, signal), signal),
      detail: "",
    };
  }
  if (signs.blocked) return { kind: "blocked", detail: "" };
  if (result?.kind !== "changed") return { kind: "unchanged", detail: "" };
  return { kind: "changed", page: { tab: doc.tabId, ...result.view }, detail: result.gone };
}
