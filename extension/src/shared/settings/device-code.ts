/** A code to enter on OpenAI's page, and the time that is left for it. */

import type { DeviceCode } from "../../protocol.gen";
import { command } from "../ui/command";
import { button, h, setText, whenChanged } from "../ui/dom";

export function codeView(cancel: () => unknown) {
  let code: DeviceCode | undefined;
  let ticking: ReturnType<typeof setInterval> | undefined;
  let tabId: number | undefined;

  const site = h("strong");
  const box = h("div", { id: "chatgpt-code" });
  const left = h("span", { id: "chatgpt-countdown", class: "hint", role: "timer" });
  const go = button(
    { id: "chatgpt-go", class: "primary", "aria-describedby": box.id },
    "Copy it and go to the page",
    async () => {
      if (!code) return;
      const { text, page } = code;
      await navigator.clipboard.writeText(text).catch(() => {}); // it can still be typed
      await open(page, { active: true });
    },
  );
  const element = h(
    "div",
    {},
    h("p", {}, "Enter this code at ", site),
    box,
    h("div", { class: "row" }, go, button({ id: "chatgpt-cancel" }, "Cancel", cancel), left),
  );

  /** Uses the tab from before, unless it has been closed or has left the site. */
  async function open(url: string, { active }: { active: boolean }): Promise<void> {
    const tab = tabId === undefined ? undefined : await chrome.tabs.get(tabId).catch(() => undefined);
    if (tab?.id === undefined || !(tab.pendingUrl ?? tab.url)?.startsWith(`${new URL(url).origin}/`)) {
      tabId = (await chrome.tabs.create({ url, active })).id;
    } else if (active) {
      await chrome.tabs.update(tab.id, { active });
      await chrome.windows.update(tab.windowId, { focused: true });
    } else {
      await chrome.tabs.update(tab.id, { url });
    }
  }

  function tick(): void {
    const seconds = Math.max(0, Math.round(((code?.expires ?? 0) - Date.now()) / 1000));
    setText(left, `Expires in ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }

  const show = whenChanged((next: DeviceCode | undefined) => {
    code = next;
    element.hidden = !code;
    clearInterval(ticking);
    if (!code) return box.replaceChildren();
    setText(site, code.page.replace(/^https:\/\//, ""));
    box.replaceChildren(command(code.text));
    tick();
    ticking = setInterval(tick, 1000);
  });
  return { element, go, show, open };
}
