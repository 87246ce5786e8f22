/**
 * Text that has not reached the host, because its window closed or the host was away. It waits in the
 * browser's storage, under a key whose lock its editor holds for as long as it is open.
 */

import type { NoteDraft, NoteText } from "../../protocol.gen";
import { Cell } from "../../shared/cell";
import { onConnected, worker } from "../../shared/ui/worker";

const prefix = "note-draft:";

/** A draft as it is stored. It may outlast an upgrade, so docs/formats.md covers it. */
interface Stashed {
  version: number;
  id: string;
  base: string;
  editor: string;
  text: { title: string; body: string };
}

const version = 1;

/** Unsaved text of deleted notes. Nothing of those may stay stored, so it is offered only while this panel is open. */
export const orphans = new Cell<NoteText[]>([]);

export function adoptOrphan(text: NoteText): void {
  orphans.set([...orphans.value, text]);
}

export function discardOrphan(text: NoteText): void {
  orphans.set(orphans.value.filter((other) => other !== text));
}

export interface Slot {
  put(draft: NoteDraft): void;
  isUsed(): boolean;
  clear(): void;
  /** Leaves whatever is in the slot to be delivered by any panel. */
  release(): void;
}

export function takeSlot(): Slot {
  const key = prefix + crypto.randomUUID();
  let unlock = () => {};
  const released = new Promise<void>((resolve) => {
    unlock = resolve;
  });
  void navigator.locks.request(key, () => released);
  return {
    put: (draft) => localStorage.setItem(key, JSON.stringify({ version, ...draft } satisfies Stashed)),
    isUsed: () => localStorage.getItem(key) !== null,
    clear: () => localStorage.removeItem(key),
    release() {
      unlock();
      deliver(key);
    },
  };
}

/** Keeps delivering what closed editors have left. */
export function deliverDrafts(): void {
  onConnected(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) deliver(key);
  });
  addEventListener("storage", ({ key, oldValue }) => {
    if (key?.startsWith(prefix) && oldValue === null) deliver(key);
  });
}

function deliver(key: string): void {
  navigator.locks
    .request(key, async () => {
      const stored: Stashed | null = JSON.parse(localStorage.getItem(key) ?? "null");
      if (!stored || stored.version > version) return;
      const { version: _, ...draft } = stored;
      const { outcome } = await worker.call("note.save", draft);
      localStorage.removeItem(key);
      if (outcome === "gone") adoptOrphan(draft.text);
    })
    .catch(() => {}); // the next connection tries again
}
