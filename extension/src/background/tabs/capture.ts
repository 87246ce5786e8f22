/** Pictures of tabs. The debugger, with its banner, serves only where the browser's plain capture cannot. */

import type { Picture } from "../../protocol.gen";
import { fromBase64, toBase64 } from "../../shared/base64";
import { askEveryFrame } from "./everywhere";
import { documentIn } from "./script";

// In pixels.
const maxWidth = 1568;
const maxHeight = 7800; // some services refuse 8,000
const maxPageSide = 10_000; // how much of a page is drawn

const maxBytes = 1 << 20;

interface Shot {
  base64: string;
  cut: boolean;
}

export async function capture(tabId: number, fullPage: boolean, signal: AbortSignal): Promise<Picture> {
  const doc = await documentIn(tabId);
  let shot: Shot;
  let stayedMasked: boolean[];
  try {
    await askEveryFrame(doc, "maskSecrets");
    signal.throwIfAborted();
    shot = (!fullPage && (await visibleShot(tabId))) || (await debuggerShot(tabId, fullPage, signal));
  } finally {
    stayedMasked = await askEveryFrame(doc, "unmaskSecrets").catch(() => [false]);
  }
  // A document that arrived after the masking may show a secret.
  if (stayedMasked.includes(false)) throw new Error("The page changed while its picture was taken. Try again.");
  const frames = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  return { ...(await shrink(shot.base64)), cut: shot.cut, frames: frames.map(({ url }) => url) };
}

/** Captures whichever tab is in front, and keeps the picture only if that was this tab throughout. */
async function visibleShot(tabId: number): Promise<Shot | undefined> {
  let switched = false;
  const onSwitch = () => (switched = true);
  chrome.tabs.onActivated.addListener(onSwitch);
  try {
    const { active, windowId } = await chrome.tabs.get(tabId);
    if (!active || (await chrome.windows.get(windowId)).state === "minimized") return undefined;
    const url = await captureWindow(windowId);
    const after = await chrome.tabs.get(tabId);
    if (switched || !after.active || after.windowId !== windowId) return undefined;
    return { base64: url.slice(url.indexOf(",") + 1), cut: false };
  } catch {
    return undefined; // the debugger may still manage
  } finally {
    chrome.tabs.onActivated.removeListener(onSwitch);
  }
}

/** The browser allows two captures a second. */
function captureWindow(windowId: number): Promise<string> {
  const attempt = () => chrome.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: 90 });
  return attempt().catch(() => new Promise((retry) => setTimeout(retry, 1000)).then(attempt));
}

function debuggerShot(tabId: number, fullPage: boolean, signal: AbortSignal): Promise<Shot> {
  return withDebugger(tabId, async (send) => {
    const take = async (options: object) => {
      signal.throwIfAborted();
      const shot = await send("Page.captureScreenshot", { format: "jpeg", quality: 90, ...options });
      return (shot as { data: string }).data;
    };
    if (!fullPage) return { base64: await take({}), cut: false };
    const metrics = await send("Page.getLayoutMetrics", {});
    const page = (metrics as { cssContentSize: { width: number; height: number } }).cssContentSize;
    const width = Math.min(page.width, maxPageSide);
    const height = Math.min(page.height, maxPageSide);
    const clip = { x: 0, y: 0, width, height, scale: scaleFor(width, height) };
    const base64 = await take({ clip, captureBeyondViewport: true });
    return { base64, cut: width < page.width || height < page.height };
  });
}

function scaleFor(width: number, height: number): number {
  return Math.min(1, maxWidth / width, maxHeight / height);
}

async function shrink(base64: string): Promise<Pick<Picture, "jpeg" | "width" | "height">> {
  const bitmap = await createImageBitmap(new Blob([fromBase64(base64)]));
  try {
    for (let scale = scaleFor(bitmap.width, bitmap.height); ; scale *= 0.75) {
      const width = Math.max(1, Math.round(bitmap.width * scale));
      const height = Math.max(1, Math.round(bitmap.height * scale));
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
      const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.75 });
      if (jpeg.size <= maxBytes) return { jpeg: toBase64(new Uint8Array(await jpeg.arrayBuffer())), width, height };
    }
  } finally {
    bitmap.close();
  }
}

async function withDebugger<T>(
  tabId: number,
  use: (send: (method: string, params: Record<string, unknown>) => Promise<unknown>) => Promise<T>,
): Promise<T> {
  await chrome.debugger.attach({ tabId }, "1.3");
  try {
    return await use((method, params) => chrome.debugger.sendCommand({ tabId }, method, params));
  } finally {
    await chrome.debugger.detach({ tabId }).catch(() => {});
  }
}
