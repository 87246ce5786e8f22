/** A view's link to the service worker, and through it to the host. */

import { Cell } from "../cell";
import { type Params, Peer } from "../rpc";
import { type Link, noSession, type ViewSide, viewPort, type WorkerSide } from "../views";

const retryMs = 250;

export const worker = new Peer<ViewSide, WorkerSide>();
export const status = new Cell(noSession);
export const link = new Cell<Link>({ up: false });

// Go sends an empty list as null.
worker.on("status", (next) => status.set({ ...next, places: next.places ?? [] }));
worker.on("link", (next) => link.set(next));

/** Calls listener whenever a host has been reached, as each new one knows nothing of this view. */
export function onConnected(listener: () => void): void {
  let wasUp = false;
  link.watch(({ up }) => {
    const arrived = up && !wasUp;
    wasUp = up;
    if (arrived) listener();
  });
}

/** Makes a call whose failure the view learns of anyway, from the status or the link. */
export function send<M extends keyof WorkerSide["methods"]>(method: M, params: Params<WorkerSide, M>): void {
  worker.call(method, params).catch(() => {});
}

async function stayConnected(): Promise<void> {
  // Connecting wakes a worker that the browser has stopped.
  await worker.attach(chrome.runtime.connect({ name: viewPort }));
  link.set({ up: false });
  status.set(noSession);
  setTimeout(stayConnected, retryMs);
}

void stayConnected();
