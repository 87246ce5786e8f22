import { host } from "./host";
import { link } from "./state";

/** Tells the host when this browser is in front, since the command line reaches the one last focused. */
export function reportFocus(): void {
  chrome.windows.onFocusChanged.addListener((id) => {
    if (id !== chrome.windows.WINDOW_ID_NONE) host.notify("focused", {});
  });
  link.watch(async ({ up }) => {
    if (up && (await chrome.windows.getAll()).some((window) => window.focused)) host.notify("focused", {});
  });
}
