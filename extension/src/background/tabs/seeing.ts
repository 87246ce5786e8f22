import { host } from "../host";
import { inShownFrames } from "./frames";
import { serveRefs } from "./refs";
import { ask, documentIn } from "./script";
import { snapshotOf } from "./snapshot";

export function serveSeeing(): void {
  serveRefs();
  host.handle("page.snapshot", async ({ tab }) => snapshotOf(await documentIn(tab)));
  host.handle("page.matches", async ({ tab, selector, limit }) => {
    const found = await inShownFrames(await documentIn(tab), (doc) => ask(doc, "selectAll", selector, limit));
    return found.flatMap(({ doc, value }) => value.map((match) => ({ ...match, url: doc.url })));
  });
  host.handle("page.presence", async ({ tab, text, selector }) => {
    const found = await inShownFrames(await documentIn(tab), (doc) => ask(doc, "presence", text, selector));
    return found.map(({ doc, value }) => ({ ...value, url: doc.url }));
  });
}
