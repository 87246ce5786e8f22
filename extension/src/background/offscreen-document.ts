/**
 * The life of the offscreen document, which exists only while an audio link or
 * the REPL's sandbox does, or a reminder sounds. Audio owns it: opening or closing a link evicts the sandbox.
 */

import { offscreenPort } from "../offscreen/port";
import { queue } from "../shared/queue";
import { Peer } from "../shared/rpc";
import type { ExtensionSide, HostSide } from "../shared/sides";

const url = chrome.runtime.getURL("offscreen/index.html");
const bareUrl = chrome.runtime.getURL("repl/index.html");
const connectTimeoutMs = 10_000;

/** The link to the document, to which this worker stands in for the host. */
export const offscreen = new Peer<HostSide, ExtensionSide>();

/** The browser allows one document, so opening and closing take turns. */
const inTurn = queue();

let evictGuest: (() => void) | undefined;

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
    ]).catch((cause: Error) => {
      throw new Error(`The browser did not start VoiceAgent's audio. Start again. (${cause.message})`);
    });
    void offscreen.attach(port).then(onLost);
  });
}

/** Closes the document, which releases its devices whatever it is in the middle of. */
export function closeDocument(): Promise<void> {
  return inTurn(remove);
}

/** Returns the address of the document, after making a bare one if there is none. Calls onEvicted when it goes. */
export function shareDocument(onEvicted: () => void): Promise<string> {
  return inTurn(async () => {
    if (!offscreen.connected) {
      await remove();
      await chrome.offscreen.createDocument({
        url: bareUrl,
        reasons: ["IFRAME_SCRIPTING"],
        justification: "Holds the sandbox in which the agent's scripts run.",
      });
    }
    evictGuest = onEvicted;
    return offscreen.connected ? url : bareUrl;
  });
}

/** Undoes shareDocument, and closes the document unless audio needs it. */
export function leaveDocument(): Promise<void> {
  return inTurn(async () => {
    evictGuest = undefined;
    if (!offscreen.connected) await remove();
  });
}

/** Plays a reminder's sound in a document that then closes itself. Resolves with false if another is open. */
export function playChime(): Promise<boolean> {
  return inTurn(async () => {
    if (offscreen.connected || evictGuest) return false;
    await remove();
    await chrome.offscreen.createDocument({
      url: chrome.runtime.getURL("chime/index.html"),
      reasons: ["AUDIO_PLAYBACK"],
      justification: "Plays the sound of a reminder.",
    });
    return true;
  });
}

async function remove(): Promise<void> {
  evictGuest?.();
  evictGuest = undefined;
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
  const timer = setTimeout(() => reject(new Error("It took too long.")), connectTimeoutMs);
  return promise.finally(() => {
    clearTimeout(timer);
    chrome.runtime.onConnect.removeListener(accept);
  });
}
