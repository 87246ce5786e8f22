/** Passes audio messages between the host and the offscreen document, which cannot reach it directly. */

import { closedReason } from "../shared/rpc";
import { host, onHostLost } from "./host";
import { closeDocument, offscreen, openDocument } from "./offscreen-document";

export function serveAudio(): void {
  // The host follows every open with a close, even one that failed or that it gave up on.
  host.handle("audio.open", async (devices, signal) => {
    await openDocument(reportLoss);
    return offscreen.call("audio.open", devices, signal);
  });
  host.handle("audio.close", async () => {
    await closeDocument();
    return {};
  });
  onHostLost(closeDocument);

  for (const method of ["audio.answer", "audio.relay", "audio.switch", "audio.mute"] as const) {
    host.handle(method, (params, signal) => offscreen.call(method, params, signal));
  }
  for (const name of ["audio.play", "audio.flush", "audio.reflex"] as const) {
    host.on(name, (params) => offscreen.notify(name, params));
  }
  for (const name of ["audio.captured", "audio.played", "audio.changed"] as const) {
    offscreen.on(name, (params) => host.notify(name, params));
  }
}

function reportLoss(): void {
  host.notify("audio.changed", {
    message: "The browser closed VoiceAgent's microphone and speaker. Start again.",
    lost: true,
    reason: closedReason,
  });
}
