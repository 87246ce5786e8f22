import { Peer } from "../shared/rpc";
import type { ExtensionSide, HostSide } from "../shared/sides";

/** The link to the Go process. */
export const host = new Peer<ExtensionSide, HostSide>();

const lossListeners: (() => void)[] = [];

/** Calls listener whenever the link closes, or an attempt to open it fails. Any session ended with it. */
export function onHostLost(listener: () => void): void {
  lossListeners.push(listener);
}

/** For the code that keeps the link open. */
export function announceHostLost(): void {
  for (const listener of lossListeners) listener();
}
