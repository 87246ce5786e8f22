import type { Tab } from "../../protocol.gen";
import { host } from "../host";
import { navigate } from "./load";

export function serveWindows(): void {
  host.handle("page.tab", ({ tab }) => findTab(tab));
  host.handle("page.navigate", ({ tab, url }, signal) => navigate(tab, url, signal));
}

/** Checks a tab id. Zero stands for the active tab of the last focused normal window. */
async function findTab(id: number): Promise<Tab> {
  try {
    const tab = id === 0 ? await activeTab() : await chrome.tabs.get(id);
    if (tab?.id !== undefined) return { id: tab.id, url: tab.url ?? "" };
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
