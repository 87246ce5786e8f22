/** Passes a GPT-Live call's messages between the host and the offscreen document. */

import { host } from "./host";
import { offscreen } from "./offscreen-document";

export function serveCalls(): void {
  for (const method of ["call.offer", "call.answer", "call.hangUp"] as const) {
    host.handle(method, (params, signal) => offscreen.call(method, params, signal));
  }
  for (const name of ["call.connect", "call.send"] as const) {
    host.on(name, (params) => offscreen.notify(name, params));
  }
  offscreen.on("call.changed", (news) => host.notify("call.changed", news));
}
