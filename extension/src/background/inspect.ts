/** Reports on the browser, for `voiceagent doctor`. */

import { microphonePermission } from "../shared/devices";
import { queue } from "../shared/queue";
import { host } from "./host";
import { openTab } from "./pages";

const counterUrl = chrome.runtime.getURL("devices/index.html");
const countWithinMs = 20_000;
const inOrder = queue();

interface Brands {
  getHighEntropyValues(hints: string[]): Promise<{ fullVersionList: { brand: string; version: string }[] }>;
}

export function serveInspection(): void {
  host.handle("browser.inspect", async () => ({
    browser: await browserName(),
    build: BUILD,
    microphone: (await microphonePermission()).state,
    microphones: await inOrder(countMicrophones),
  }));
}

async function browserName(): Promise<string> {
  const { userAgentData } = navigator as { userAgentData?: Brands };
  const brands = (await userAgentData?.getHighEntropyValues(["fullVersionList"]))?.fullVersionList ?? [];
  // Every browser lists a decoy ("Not A Brand") and Chromium, beside any name of its own.
  const real = brands.filter(({ brand }) => !/not.a.brand/i.test(brand));
  const best = real.find(({ brand }) => brand !== "Chromium") ?? real[0];
  return best ? `${best.brand} ${best.version}` : navigator.userAgent;
}

/** Only a document can list devices, and the one offscreen document is the session's. So a tab does, unseen. */
async function countMicrophones(): Promise<number> {
  const count = Promise.withResolvers<number>();
  const listener = (message: { microphones: number }, sender: chrome.runtime.MessageSender) => {
    if (sender.url === counterUrl) count.resolve(message.microphones);
  };
  const tab = openTab(counterUrl, { active: false });
  const timer = setTimeout(
    count.reject,
    countWithinMs,
    new Error("The browser did not list its microphones."),
  );
  chrome.runtime.onMessage.addListener(listener);
  try {
    return await tab.then(() => count.promise);
  } finally {
    clearTimeout(timer);
    chrome.runtime.onMessage.removeListener(listener);
    const { id } = await tab;
    if (id !== undefined) await chrome.tabs.remove(id);
  }
}
