// In local storage, because a reload clears the session's.
const triedKey = "reloadedForBuild";

/** After an install the folder has changed, so a reload that did not help before may help now. */
export function forgetReloads(): Promise<void> {
  return chrome.storage.local.remove(triedKey);
}

/** Reloads the extension if the host has another build. If that was tried before, the folder is stale. */
export async function matchBuild(build: string): Promise<"same" | "reloading" | "stuck"> {
  if (build === BUILD) {
    void forgetReloads();
    return "same";
  }
  const stored = await chrome.storage.local.get(triedKey);
  if (stored[triedKey] === build) return "stuck";
  await chrome.storage.local.set({ [triedKey]: build });
  chrome.runtime.reload();
  return "reloading";
}
