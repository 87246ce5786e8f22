/** The life of the offscreen document, which exists only while an audio link does. */

import { offscreenPort } from "../offscreen/port";
import { queue } from "../shared/queue";
import { Peer } from "../shared/rpc";
import type { ExtensionSide, HostSide } from "../shared/sides";

const url = chrome.runtime.getURL("offscreen/index.html");
const connectTimeoutMs = 10_000;

/** The link to the document, to which this worker stands in for the host. */
export const offscreen = new Peer<HostSide, ExtensionSide>();

/** The browser allows one document, so opening and closing take turns. */
const inTurn = queue();

/** Replaces any document with a new one. Calls onLost if that goes other than by closeDocument. */
export function openDocument(onLost: () => void): Promise<void> {
  return inTurn(async () => {
    await remove();
    const [port] = await Promise.all([
      nextPort(),
      chrome.offscreen.createDocument({
        url,
        // AUDIO_PLAYBACK alone would end the document after 30 s of silence.
        reasons: ["USER_MEDIA", "WEB_RTC"],
        justification: "Holds the microphone and speaker during a voice session.",
      }),
    ]);
    void offscreen.attach(port).then(onLost);
  });
}

/** Closes the document, which releases its devices whatever it is in the middle of. */
export function closeDocument(): Promise<void> {
  return inTurn(remove);
}

async function remove(): Promise<void> {
  offscreen.detach();
  // This fails if there is none, or if it has just closed itself on losing the port.
  await chrome.offscreen.closeDocument().catch(() => {});
}

function nextPort(): Promise<chrome.runtime.Port> {
  const { promise, resolve, reject } = Promise.withResolvers<chrome.runtime.Port>();
  const accept = (port: chrome.runtime.Port) => {
    if (port.name === offscreenPort && port.sender?.url === url) resolve(port);
  };
  chrome.runtime.onConnect.addListener(accept);
  const timer = setTimeout(
    () => reject(new Error("The browser did not start VoiceAgent's audio. Start again.")),
    connectTimeoutMs,
  );
  return promise.finally(() => {
    clearTimeout(timer);
    chrome.runtime.onConnect.removeListener(accept);
  });
}
