import { apiKey } from "../../page/api";
import type { documents } from "../../page/documents";
import { type Doc, inDocument } from "./script";

/** Runs a method in all the frames of a tab that allow scripts. It fails if it fails in any. */
export async function askEveryFrame(doc: Doc, method: keyof typeof documents): Promise<boolean[]> {
  const where = { target: { tabId: doc.tabId, allFrames: true }, injectImmediately: true };
  await inDocument(doc, chrome.scripting.executeScript({ ...where, files: ["page/main.js"] }));
  const func = (key: string, name: string) =>
    (globalThis as Record<symbol, Record<string, () => boolean>>)[Symbol.for(key)]?.[name]?.();
  const frames = await inDocument(
    doc,
    chrome.scripting.executeScript({ ...where, func, args: [apiKey, method] }),
  );
  return frames.map(({ result }) => {
    if (typeof result !== "boolean") throw new Error("The page changed meanwhile. Try again.");
    return result;
  });
}
