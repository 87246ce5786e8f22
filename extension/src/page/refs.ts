/**
 * Refs. The worker numbers them from one counter for all tabs, and a ref holds
 * only while its element is what it was when the model saw it: frameworks
 * reuse an element for another item when a list shifts.
 */

import type { PageMessage } from "./api";
import { addressOf, controlRole, nameOf } from "./roles";
import { tidy } from "./text";

export interface Control {
  element: Element;
  role: string;
  identity: string;
}

interface Entry {
  ref: string;
  element: WeakRef<Element>;
  role: string;
  identity: string;
}

const maxRowText = 400;
const maxConsoleName = 60;

const byElement = new WeakMap<Element, Entry>();
const byRef = new Map<string, Entry>();
const collected = new FinalizationRegistry<string>((ref) => byRef.delete(ref));

/** Says what a control is to the user. rows saves work when there are many controls. */
export function identify(element: Element, name: string, rows = new Map<Element, string>()): string {
  const address = addressOf(element);
  const label = isConsole(element, name) ? name.slice(0, maxConsoleName) : name;
  const row = address ? null : element.closest("tr, li, [role=row], [role=listitem]");
  if (!row) return `${label}\n${address}`;
  // Each row's "Delete" looks the same, so its row is part of it. A long one is page layout.
  const text = rows.get(row) ?? tidy(row.textContent);
  rows.set(row, text);
  return `${label}\n${text.length <= maxRowText ? text : ""}`;
}

/** A box of text around a field, such as a terminal, changes at its end with each key and blink. */
function isConsole(element: Element, name: string): boolean {
  return (
    name.length > maxConsoleName &&
    !controlRole(element) &&
    element.querySelector("textarea, input:is([type=text], :not([type]))") !== null
  );
}

/** Returns a control for a pane, a frame or a drawing, which stays itself whatever it comes to hold. */
export function surface(element: Element, role: string): Control {
  return { element, role, identity: "" };
}

/** Returns a control for any element, which keeps the ref that it may have. */
export function controlOf(element: Element, rows?: Map<Element, string>): Control {
  const entry = byElement.get(element);
  if (entry?.identity === "") return surface(element, entry.role);
  return {
    element,
    role: controlRole(element) || "clickable",
    identity: identify(element, nameOf(element), rows),
  };
}

export function refOf({ element, identity }: Control): string | undefined {
  const entry = byElement.get(element);
  return entry?.identity === identity ? entry.ref : undefined;
}

/** Gives a ref to each control that has none. */
export async function grantRefs(controls: Control[]): Promise<void> {
  const missing = controls.filter((control) => !refOf(control));
  if (missing.length === 0) return;
  const first = await chrome.runtime.sendMessage<PageMessage, unknown>({ reserveRefs: missing.length });
  if (typeof first !== "number") throw new Error("The page's controls could not be numbered. Try again.");
  for (const [i, control] of missing.entries()) {
    if (refOf(control)) continue; // another snapshot got there meanwhile
    const { element, role, identity } = control;
    const entry = { ref: `e${first + i}`, element: new WeakRef(element), role, identity };
    byRef.delete(byElement.get(element)?.ref ?? "");
    byRef.set(entry.ref, entry);
    byElement.set(element, entry);
    collected.register(element, entry.ref);
  }
}

/** Reports whether a ref was given in this document. It may have gone stale since. */
export function holds(ref: string): boolean {
  return byRef.has(ref);
}

export function resolve(ref: string): Control {
  const entry = byRef.get(ref);
  const element = entry?.element.deref();
  if (!entry || !element?.isConnected || controlOf(element).identity !== entry.identity) {
    throw new Error(
      `${ref} is stale: it has changed or gone, or belongs to another page or tab. Take a new snapshot and use a ref from it.`,
    );
  }
  return { element, role: entry.role, identity: entry.identity };
}
