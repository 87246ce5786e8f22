import { Peer } from "../shared/rpc";
import type { ExtensionSide, HostSide } from "../shared/sides";

/** The link to the Go process. */
export const host = new Peer<ExtensionSide, HostSide>();
