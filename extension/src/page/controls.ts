/** The controls that a user could name or number. */

import type { Pickable } from "../protocol.gen";
import { isKeyboardField } from "./focus";
import { readOutline } from "./outline";
import { type Point, seenAt } from "./pointer";
import { controlOf, grantRefs, refOf } from "./refs";
import { addressOf, isDisabled, isField, nameOf } from "./roles";
import { clip, tidy, visibleText } from "./text";
import { attribute } from "./tree";

const maxControls = 3000;
const maxOptions = 300; // of one dropdown
const maxLabel = 150; // characters
const sightTime = 300; // milliseconds, after which all that a busy frame shows is taken to be in view

/** These have a ref, but are not clicked as a whole. */
const surfaces = ["pane", "iframe", "canvas", "drawing"];

export interface Survey {
  all: Element[];
  inView: Set<Element>;
  /** Where one of those in view is, for asking whether an outer page covers this frame. */
  point: Point | undefined;
}

export async function survey(): Promise<Survey> {
  const lines = readOutline().lines.filter(({ control }) => control && !surfaces.includes(control.role));
  const all = lines.flatMap(({ control }) => control?.element ?? []);
  const seen = all.filter((element) => seenAt(element));
  const inView = window === top ? seen : await inWindow(seen);
  const middle = inView[inView.length >> 1];
  return { all, inView: new Set(inView), point: middle && seenAt(middle) };
}

/** Keeps the elements that the pages around this frame leave in view. Only an observer can tell. */
function inWindow(elements: Element[]): Promise<Element[]> {
  if (elements.length === 0) return Promise.resolve([]);
  const { promise, resolve } = Promise.withResolvers<Element[]>();
  const observer = new IntersectionObserver((entries) => {
    const shown = new Set(entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target));
    resolve(elements.filter((element) => shown.has(element)));
  });
  for (const element of elements) observer.observe(element);
  setTimeout(resolve, sightTime, elements);
  return promise.finally(() => observer.disconnect());
}

export async function listControls(): Promise<{ choices: Pickable[]; point: Point | undefined }> {
  const { all, inView, point } = await survey();
  const elements = [...new Set([...inView, ...all])].slice(0, maxControls);
  const choices = (await describe(elements)).flatMap((choice, i) => {
    const element = elements[i];
    if (!element || !inView.has(element)) return { ...choice, inView: false };
    return [choice, ...optionsOf(element).map((label) => asOption(choice, label))];
  });
  return { choices, point };
}

/** Describes controls that are in view. */
export async function describe(elements: Element[]): Promise<Pickable[]> {
  const rows = new Map<Element, string>();
  const controls = elements.map((element) => controlOf(element, rows));
  await grantRefs(controls);
  return controls.map((control) => ({
    ref: refOf(control) ?? "",
    kind: kindOf(control.element),
    labels: labelsFor(control.element),
    address: clip(addressOf(control.element), 2048),
    inView: true,
    disabled: isDisabled(control.element),
  }));
}

export function asOption(dropdown: Pickable, label: string): Pickable {
  return { ...dropdown, kind: "option", labels: [label] };
}

export function optionsOf(element: Element): string[] {
  if (!(element instanceof HTMLSelectElement)) return [];
  const labels = [...element.options].filter((option) => !option.disabled).map(({ label }) => tidy(label));
  return labels.filter(Boolean).slice(0, maxOptions);
}

function kindOf(element: Element): Pickable["kind"] {
  if (element instanceof HTMLSelectElement) return "dropdown";
  if (isKeyboardField(element)) return "field";
  return addressOf(element) ? "link" : "control";
}

/** People say what they see, which may not be the accessible name. */
function labelsFor(element: Element): string[] {
  const shown = isField(element) ? tidy(attribute(element, "placeholder")) : visibleText(element, maxLabel);
  const heading = element.querySelector("h1, h2, h3, h4, h5, h6");
  const labels = [nameOf(element), shown, heading && !isField(element) ? visibleText(heading, maxLabel) : ""];
  return [...new Set(labels.filter(Boolean).map((label) => clip(label, maxLabel)))];
}
