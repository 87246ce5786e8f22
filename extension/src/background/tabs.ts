/** The browser's side of the tab tools. Whether a step may be taken is decided in Go. */

import { host } from "./host";
import { click } from "./tabs-click";
import { navigate, snapshotOf } from "./tabs-load";
import { serveRefs } from "./tabs-refs";
import { ask, documentIn } from "./tabs-script";

export function serveTabs(): void {
  serveRefs();
  host.handle("page.tab", async ({ tab }) => ({ tab: await findTab(tab) }));
  host.handle("page.snapshot", async ({ tab }) => snapshotOf(await documentIn(await findTab(tab))));
  host.handle("page.navigate", async ({ tab, url }, signal) => navigate(await findTab(tab), url, signal));
  host.handle("page.inspect", async ({ tab, ref }) => {
    const doc = await documentIn(await findTab(tab));
    const { seal, facts } = await ask(doc, "inspect", ref);
    return { target: { tab: doc.tabId, seal }, facts };
  });
  host.handle("page.click", click);
}

/** Checks a tab id. Zero stands for the active tab of the last focused normal window. */
async function findTab(id: number): Promise<number> {
  try {
    const tab = id === 0 ? await activeTab() : await chrome.tabs.get(id);
    if (tab?.id !== undefined) return tab.id;
  } catch {
    // The browser's own message says no more than these.
  }
  throw new Error(
    id === 0
      ? "The browser has no window open. Ask the user to open one."
      : `There is no tab ${id}. Leave out the tab to use the active one.`,
  );
}

async function activeTab(): Promise<chrome.tabs.Tab | undefined> {
  const { id: windowId } = await chrome.windows.getLastFocused({ windowTypes: ["normal"] });
  return (await chrome.tabs.query({ active: true, windowId }))[0];
}
