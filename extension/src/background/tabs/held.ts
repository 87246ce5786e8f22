/** The tabs that a dialog holds. Their pages run no script until it is answered. */

import type { Dialog } from "../../protocol.gen";

export interface Held {
  dialog: Dialog;
  /** The debugger saw it open, and so can close it. */
  answerable: boolean;
  /** What a prompt suggests. */
  suggestion?: string;
  closed: PromiseWithResolvers<void>;
}

export const held = new Map<number, Held>();

/** Fails at once where a script would wait in vain. */
export function refuseIfHeld(tabId: number): void {
  const { dialog, answerable } = held.get(tabId) ?? {};
  if (!dialog) return;
  const how = answerable ? "Answer it with the dialog tool first." : "Ask the user to answer it.";
  throw new Error(`The page waits on a dialog (${dialog.kind}). ${how}`);
}
