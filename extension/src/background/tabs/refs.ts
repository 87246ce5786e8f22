/** Numbers the refs of all tabs from one counter, which outlives the worker and the browser. */

import type { PageMessage } from "../../page/api";

const key = "nextRef";

export function serveRefs(): void {
  chrome.runtime.onMessage.addListener((message: PageMessage, _sender, respond) => {
    if (!("reserveRefs" in message)) return false;
    reserve(message.reserveRefs).then(respond, () => respond(null));
    return true;
  });
}

/** Returns the first of count numbers that have never been used. */
function reserve(count: number): Promise<number> {
  return navigator.locks.request(key, async () => {
    const stored = (await chrome.storage.local.get(key))[key];
    const first = typeof stored === "number" ? stored : 1;
    await chrome.storage.local.set({ [key]: first + count });
    return first;
  });
}
