/** Listens in on a page's own scripts for a short while after an action. */

import { eventName, type PageEvent } from "../../page/api";
import { type Doc, inDocument, targetOf } from "./script";

// In milliseconds.
export const hookTime = 10_000;
export const stallTime = 600; // for the debugger to attach before a dialog opens

export async function hook(doc: Doc): Promise<void> {
  const args: [string, number, number] = [eventName, hookTime, stallTime];
  const target = targetOf(doc);
  await inDocument(
    doc,
    chrome.scripting.executeScript({ target, world: "MAIN", injectImmediately: true, func: listenIn, args }),
  );
}

/**
 * Runs in the page's own world, so it can use nothing from this file. It tells
 * of dialogs, blocked windows, and the requests and short timers that an action
 * sets off. It changes what none of them does, and then puts all back.
 */
function listenIn(name: string, lifetime: number, stall: number): void {
  type Method = (...args: unknown[]) => unknown;
  const [maxDelay, echoTime, requestTime] = [500, 20, 1000];
  const replaced = `${name}-replaced`;
  dispatchEvent(new Event(replaced));

  const done = new AbortController();
  const { signal } = done;
  addEventListener(replaced, () => done.abort(), { signal });
  setTimeout(() => done.abort(), lifetime);

  const tell = (event: PageEvent) => {
    if (!signal.aborted) dispatchEvent(new CustomEvent(name, { detail: JSON.stringify(event) }));
  };
  const wrap = (
    owner: object,
    key: string,
    around: (call: Method, args: unknown[], self: unknown) => unknown,
  ) => {
    const methods = owner as Record<string, Method>;
    const original = methods[key];
    if (!original) return;
    const wrapper = new Proxy(original, {
      apply(_, self, args) {
        const call: Method = (...given) => Reflect.apply(original, self, given);
        return signal.aborted ? call(...args) : around(call, args, self);
      },
    });
    methods[key] = wrapper;
    signal.addEventListener("abort", () => {
      if (methods[key] === wrapper) methods[key] = original;
    });
  };

  let stirredAt = performance.now();
  const stir = () => {
    stirredAt = performance.now();
  };
  const inputs = "click contextmenu mouseover mouseup keydown keyup input change scroll drop";
  for (const type of inputs.split(" ")) addEventListener(type, stir, { capture: true, signal });

  const announce = (kind: string, text: unknown) => {
    tell({ type: "dialog", kind, text: String(text ?? "") });
    for (const until = performance.now() + stall; performance.now() < until; );
  };
  for (const kind of ["alert", "confirm", "prompt"]) {
    wrap(window, kind, (call, args) => {
      announce(kind, args[0]);
      const result = call(...args);
      tell({ type: "answered" });
      stir();
      return result;
    });
  }
  const onLeaving = (event: BeforeUnloadEvent) => {
    if (!(event.defaultPrevented || event.returnValue) || !navigator.userActivation.hasBeenActive) return;
    announce("beforeunload", "");
    setTimeout(() => tell({ type: "answered" }), 2 * stall);
  };
  addEventListener("beforeunload", onLeaving, { signal });

  wrap(window, "open", (call, args) => {
    const isAllowed = navigator.userActivation.isActive;
    const opened = call(...args);
    const url = args[0] ? new URL(String(args[0]), document.baseURI).href : "";
    if (opened === null && !isAllowed) tell({ type: "blocked", url });
    return opened;
  });

  const awaited = new Set<unknown>();
  const begin = (work: unknown) => tell({ type: "busy", count: awaited.add(work).size });
  const end = (work: unknown) => awaited.delete(work) && tell({ type: "busy", count: awaited.size });
  const isReaction = (within: number) => performance.now() - stirredAt < within;
  wrap(window, "setTimeout", (call, args) => {
    const id = call(...args);
    const delay = Number(args[1] ?? 0);
    if (delay <= maxDelay && isReaction(echoTime)) {
      begin(id);
      call(() => end(id), delay);
    }
    return id;
  });
  wrap(window, "clearTimeout", (call, args) => {
    end(args[0]);
    return call(...args);
  });
  wrap(window, "fetch", (call, args) => {
    const response = call(...args);
    if (!isReaction(requestTime)) return response;
    begin(response);
    return Promise.resolve(response).finally(() => end(response));
  });
  wrap(XMLHttpRequest.prototype, "send", (call, args, request) => {
    if (isReaction(requestTime) && request instanceof XMLHttpRequest) {
      begin(request);
      request.addEventListener("loadend", () => end(request), { once: true });
    }
    return call(...args);
  });
}
