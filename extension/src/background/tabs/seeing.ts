import { host } from "../host";
import { snapshotOf } from "./load";
import { serveRefs } from "./refs";
import { documentIn } from "./script";

export function serveSeeing(): void {
  serveRefs();
  host.handle("page.snapshot", async ({ tab }) => snapshotOf(await documentIn(tab)));
}
