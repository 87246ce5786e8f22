/** What a script can call. Each function only puts its arguments in a request. */

import type { Program } from "../../protocol.gen";
import { execute } from "./program";
import { request } from "./requests";

/** An id, or a tab from browser.tabs. Nothing stands for the task's own. */
type Tab = number | { id: number } | null | undefined;

interface FetchOptions {
  method?: string;
  headers?: HeadersInit;
  body?: unknown;
}

const idOf = (tab: Tab) => (typeof tab === "object" ? tab?.id : tab);

const fs = {
  read: (path: string) => request("fs.read", { path }),
  async write(path: string, content: unknown) {
    if (typeof content !== "string") throw new TypeError("fs.write takes text. Use JSON.stringify for data.");
    await request("fs.write", { path, content });
  },
  edit: (path: string, edits: unknown) => request("fs.edit", { path, edits: [edits].flat() }),
  mkdir: (path: string) => request("fs.mkdir", { path }),
  list: (path?: string) => request("fs.list", { path }),
  stat: (path: string) => request("fs.stat", { path }),
  remove: (path: string) => request("fs.remove", { path }),
};

const tabs = {
  list: () => request("browser.tabs.list"),
  open: (url: string) => request("browser.tabs.open", { url }),
  async close(which: Tab | Tab[]) {
    const all = [which].flat();
    // A search that found no tab must not close the task's own.
    if (all.some((tab) => tab !== null && !idOf(tab)))
      throw new TypeError("Give the tabs to close, or their ids.");
    for (const tab of all) await request("browser.tabs.close", { tab: idOf(tab) });
  },
  activate: (tab: Tab) => request("browser.tabs.activate", { tab: idOf(tab) }),
  navigate: (tab: Tab, url: string) => request("browser.tabs.navigate", { tab: idOf(tab), url }),
};

const page = {
  read: (tab: Tab) => request("browser.page.read", { tab: idOf(tab) }),
  click: (tab: Tab, selector: string) => request("browser.page.click", { tab: idOf(tab), selector }),
  type: (tab: Tab, selector: string, text: unknown) =>
    request("browser.page.type", { tab: idOf(tab), selector, text: String(text ?? "") }),
  screenshot: (tab: Tab) => request("browser.page.screenshot", { tab: idOf(tab) }),
  evaluate(tab: Tab, source: unknown, ...args: unknown[]) {
    // As a statement, a function would only be declared.
    const isFunction = /^\s*(async\s+)?function\b[\s\S]*\}\s*$/.test(String(source));
    const code = isFunction ? `(${source})` : String(source);
    return request("browser.page.evaluate", { tab: idOf(tab), code, json: JSON.stringify(args) });
  },
};

const downloads = {
  download(what: string | { url: string; filename?: string }) {
    const { url, filename } = typeof what === "string" ? { url: what, filename: "" } : what;
    return request("browser.downloads.download", { url, path: filename });
  },
};

async function fetch(url: string | URL, { method, headers, body }: FetchOptions = {}) {
  const all = new Headers(headers);
  if (body instanceof URLSearchParams) {
    if (!all.has("content-type")) all.set("content-type", "application/x-www-form-urlencoded");
  } else if (typeof (body ?? "") !== "string") {
    throw new TypeError("The body is text or URLSearchParams. Use JSON.stringify for data.");
  }
  const response = await request<{ text: string }>("browser.fetch", {
    url,
    method,
    headers: Object.fromEntries(all),
    body: String(body ?? ""),
  });
  return Object.assign(response, { json: async () => JSON.parse(response.text) });
}

/** Makes a guess at Node's or Chrome's API fail with the names that there are. */
function helpful<T extends object>(name: string, members: T): T {
  return new Proxy(members, {
    get(target, key) {
      if (key in target || typeof key !== "string" || ["then", "toJSON"].includes(key)) {
        return target[key as keyof T];
      }
      throw new TypeError(`There is no ${name}.${key}. It has ${Object.keys(members).join(", ")}.`);
    },
  });
}

export const globals = {
  fs: helpful("fs", fs),
  browser: helpful("browser", {
    tabs: helpful("browser.tabs", tabs),
    page: helpful("browser.page", page),
    downloads: helpful("browser.downloads", downloads),
    fetch,
  }),
  run: async (path: string) => execute(await request<Program>("fs.compile", { path })),
  display: async (picture: string | Blob) =>
    request("display", { url: picture instanceof Blob ? await dataUrlOf(picture) : picture }),
};

function dataUrlOf(blob: Blob): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
