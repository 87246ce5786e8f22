/** The state in a word or two, and what the user can do about it. */

import type { Status } from "../../protocol.gen";
import { type Phase, phaseNames, phaseOf } from "../states";

export interface Readout {
  title: string;
  hint: string;
  /** The session is on, but takes no notice of ordinary speech. */
  resting: boolean;
}

const hints: Record<Phase, string> = {
  off: "The microphone is closed",
  starting: "Getting ready",
  listening: "Go ahead",
  capturing: "Pause when you are done",
  transcribing: "One moment",
  thinking: "Speak to change course",
  speaking: "Speak to interrupt",
  approval: "Approve or deny below",
  muted: "Nothing is being heard",
  testing: "Only the level is measured",
};

const activities: Record<string, Partial<Readout>> = {
  dictating: { title: "Dictating", hint: "Say “stop dictation” to finish" },
  reading: { title: "Reading", hint: "Say “pause”, “skip” or “stop”" },
};

export function readoutOf(status: Status): Readout {
  const phase = phaseOf(status);
  const plain = {
    title: phase === "testing" ? "Testing" : phaseNames[phase],
    hint: hints[phase],
    resting: false,
  };
  if (isWritten(status) && phase !== "approval") return { ...plain, hint: hints.off };
  if (isReconnecting(status)) return { ...plain, title: "Reconnecting", hint: "Nothing is being heard" };
  if (!isOn(status) || phase === "approval") return plain;
  if (status.muted) return { ...plain, hint: hints.muted };
  const usual = { ...plain, ...activities[status.activity] };
  const attention = { ...usual, ...attentionOf(status) };
  // A typed request is answered whatever it takes to be heard.
  const answering = phase === "thinking" || phase === "speaking";
  return answering ? { ...usual, hint: attention.hint } : attention;
}

/** Whether a spoken session is running. */
export function isOn(status: Status): boolean {
  return status.state !== "off" && status.state !== "starting" && !isWritten(status);
}

/** Whether a call has dropped, and is being placed again. */
export function isReconnecting(status: Status): boolean {
  return phaseOf(status) === "starting" && Boolean(status.transport && status.problem);
}

/** Whether a typed turn is being answered with no session. */
function isWritten({ state, transport, attention }: Status): boolean {
  return state !== "off" && state !== "starting" && !transport && !attention;
}

function attentionOf({ attention, wakePhrase, state, activity, pushed }: Status): Partial<Readout> {
  switch (attention) {
    case "asleep":
      return { title: "Asleep", hint: wakePhrase ? `Say “${wakePhrase}”` : "Press Wake", resting: true };
    case "sound":
      return {
        hint: `A tab is playing sound, so ${wakePhrase ? `start with “${wakePhrase}”` : "pause it, or type"}`,
      };
    case "push":
      if (pushed) return { hint: "The microphone is open" };
      return {
        hint: "Hold the button while you speak",
        ...(state === "listening" && !activity && { title: "Ready" }),
      };
    case "capped":
      return {
        title: "Taking a break",
        hint: "Too many requests in one minute. Wait, or type.",
        resting: true,
      };
    case "locked":
      return { title: "Locked", hint: "The screen is locked, so the microphone is closed", resting: true };
    default:
      return {};
  }
}
