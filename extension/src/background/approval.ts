/** What the browser watches for while the gate has a question open: whether it is seen, and sound from tabs. */

import type { Approval } from "../protocol.gen";
import { host } from "./host";
import { openTab } from "./pages";
import { status } from "./state";

const notificationId = "approval";
const lookEveryMs = 200;
const popupPath = "popup/index.html";

let open: { id: string; timer: ReturnType<typeof setInterval>; notified: boolean } | undefined;
let lastSound = 0;

export function serveApprovals(): void {
  status.watch(({ approval }) => {
    if (approval?.id === open?.id) return;
    clearInterval(open?.timer);
    if (open?.notified) void chrome.notifications.clear(notificationId);
    open = approval && { id: approval.id, timer: setInterval(look, lookEveryMs, approval), notified: false };
  });
  host.handle("sound.check", async () => {
    await listen();
    return { millis: Date.now() - lastSound };
  });
  chrome.notifications.onClicked.addListener(showQuestion);
}

async function look({ id, question }: Approval): Promise<void> {
  await listen();
  if ((await isPopupShowing()) || open?.id !== id || open.notified) return;
  open.notified = true;
  // It has no buttons: an answer is given where the whole question can be read.
  await chrome.notifications.create(notificationId, {
    type: "basic",
    iconUrl: chrome.runtime.getURL("icons/icon-128.png"),
    title: "VoiceAgent needs your approval",
    message: question,
    requireInteraction: true,
  });
}

/** A page's speech synthesis may go straight to the system, without making its tab audible. */
async function listen(): Promise<void> {
  const [tabs, speaking] = await Promise.all([
    chrome.tabs.query({ audible: true, muted: false }),
    chrome.tts.isSpeaking(),
  ]);
  if (tabs.length > 0 || speaking) lastSound = Date.now();
}

async function isPopupShowing(): Promise<boolean> {
  return (await chrome.runtime.getContexts({ contextTypes: ["POPUP"] })).length > 0;
}

async function showQuestion(): Promise<void> {
  try {
    const { id } = await chrome.windows.getLastFocused({ windowTypes: ["normal"] });
    if (id !== undefined) await chrome.windows.update(id, { focused: true });
    await chrome.action.openPopup();
  } catch {
    await openTab(chrome.runtime.getURL(popupPath));
  }
}
