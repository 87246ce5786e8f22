import { host } from "./host";

// In local storage, because a reload clears the session's.
const triedKey = "reloadedForBuild";

/** The host asks once for each install, so obeying it cannot loop. */
export function serveReload(): void {
  host.on("reload", () => chrome.runtime.reload());
}

/** Reloads the extension if the host has another build. If that was tried before, the folder is stale. */
export async function matchBuild(build: string): Promise<"same" | "reloading" | "stuck"> {
  if (build === BUILD) {
    void chrome.storage.local.remove(triedKey);
    return "same";
  }
  const stored = await chrome.storage.local.get(triedKey);
  if (stored[triedKey] === build) return "stuck";
  await chrome.storage.local.set({ [triedKey]: build });
  chrome.runtime.reload();
  return "reloading";
}
