/** Notices sound from pages, which the microphone may hear and take for the user. */

import { Cell } from "../shared/cell";
import { queue } from "../shared/queue";
import { host } from "./host";
import { status } from "./state";

const listenEveryMs = 200;

export const sound = new Cell(false);

const inOrder = queue();
let lastSound = 0;
let timer: ReturnType<typeof setInterval> | undefined;

export function watchSound(): void {
  // Speech synthesis has no event, so the browser is asked, but only while the answer matters.
  status.watch(({ state }) => {
    if ((state !== "off") === (timer !== undefined)) return;
    clearInterval(timer);
    timer = state === "off" ? undefined : setInterval(listen, listenEveryMs);
    void listen();
  });
  chrome.tabs.onUpdated.addListener((_, change) => {
    if (change.audible !== undefined || change.mutedInfo) void listen();
  });
  host.handle("sound.check", async () => {
    await listen();
    return { millis: Date.now() - lastSound };
  });
}

/** A page's speech synthesis may go straight to the system, without making its tab audible. */
function listen(): Promise<void> {
  return inOrder(async () => {
    const [tabs, speaking] = await Promise.all([
      chrome.tabs.query({ audible: true, muted: false }),
      chrome.tts.isSpeaking(),
    ]);
    const playing = tabs.length > 0 || speaking;
    if (playing) lastSound = Date.now();
    if (playing !== sound.value) sound.set(playing);
  });
}
