/** One debugger session for each tab, shared by all who need it. The browser shows a banner while it lasts. */

import { awaitBanner } from "./banner";
import { ifPrompt } from "./frames";

export type Send = (method: string, params: Record<string, unknown>) => Promise<unknown>;

/** In milliseconds. Steps come in runs, and the banner moves the page as it comes and goes. */
const lingerTime = 2000;

interface Session {
  attached: Promise<void>;
  bannerPlaced?: Promise<void>;
  users: number;
  timer?: ReturnType<typeof setTimeout>;
}

const sessions = new Map<number, Session>();

export function watchDebugger(): void {
  chrome.debugger.onDetach.addListener(({ tabId = 0 }) => sessions.delete(tabId));
}

/**
 * Runs use with the debugger attached and its banner in place, and fails without
 * running it if that is not possible. A page that a dialog holds cannot tell of
 * the banner, so whatever deals with one asks to run at once.
 */
export async function withDebugger<T>(
  tabId: number,
  use: (send: Send) => Promise<T>,
  { atOnce = false } = {},
): Promise<T> {
  const session: Session = sessions.get(tabId) ?? { attached: attach(tabId), users: 0 };
  sessions.set(tabId, session);
  session.users++;
  clearTimeout(session.timer);
  const end = () => sessions.get(tabId) === session && sessions.delete(tabId);
  try {
    await session.attached.catch((error) => {
      end();
      throw error;
    });
    if (!atOnce) {
      session.bannerPlaced ??= ifPrompt(awaitBanner(tabId));
      await session.bannerPlaced;
    }
    return await use((method, params) => chrome.debugger.sendCommand({ tabId }, method, params));
  } finally {
    if (--session.users === 0) {
      session.timer = setTimeout(
        () => end() && chrome.debugger.detach({ tabId }).catch(() => {}),
        lingerTime,
      );
    }
  }
}

async function attach(tabId: number): Promise<void> {
  await chrome.debugger.attach({ tabId }, "1.3");
  // The browser begins to report dialogs at once, but the reply waits for a page that may be frozen.
  chrome.debugger.sendCommand({ tabId }, "Page.enable").catch(() => {});
}
