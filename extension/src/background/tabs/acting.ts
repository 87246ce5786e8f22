import { host } from "../host";
import { click } from "./click";
import { ask, documentIn } from "./script";

export function serveActing(): void {
  host.handle("page.inspect", async ({ tab, ref }) => {
    const doc = await documentIn(tab);
    const { seal, facts } = await ask(doc, "inspect", ref);
    return { target: { tab: doc.tabId, seal }, facts };
  });
  host.handle("page.click", click);
}
