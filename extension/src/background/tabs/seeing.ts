import { host } from "../host";
import { inShownFrames, locate } from "./frames";
import { serveRefs } from "./refs";
import { ask, type Doc, documentIn, PageLeft } from "./script";
import { snapshotOf } from "./snapshot";

export function serveSeeing(): void {
  serveRefs();
  host.handle("page.snapshot", async ({ tab, number }) => snapshotOf(await documentIn(tab), number));
  host.handle("page.find", ({ tab, text }) => gather(tab, (doc) => ask(doc, "find", text)));
  host.handle("page.markdown", ({ tab }) => gather(tab, (doc) => ask(doc, "markdown")));
  host.handle("page.extract", async ({ tab, ref }) => {
    if (!ref) return gather(tab, (doc) => ask(doc, "extract", ""));
    const doc = await locate(tab, ref);
    return (await ask(doc, "extract", ref)).map((table) => ({ ...table, url: doc.url }));
  });
  host.handle("page.matches", ({ tab, selector, limit }) =>
    gather(tab, (doc) => ask(doc, "selectAll", selector, limit)),
  );
  host.handle("page.presence", ({ tab, text, selector }) =>
    gather(tab, (doc) => ask(doc, "presence", text, selector)).catch((error) => {
      if (error instanceof PageLeft) return [];
      throw error;
    }),
  );
}

/** Reads a tab's document and its frames, and gives each result the address that it came from. */
async function gather<T>(
  tab: number,
  read: (doc: Doc) => Promise<T | T[]>,
): Promise<(T & { url: string })[]> {
  const found = await inShownFrames(await documentIn(tab), read);
  return found.flatMap(({ doc, value }) =>
    (Array.isArray(value) ? value : [value]).map((result) => ({ ...result, url: doc.url })),
  );
}
