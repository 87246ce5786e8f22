/** Takes an action in two halves, so that the gate can judge it in between. */

import type { Action, UploadFile } from "../protocol.gen";
import { beginWatch, changes, relayEvents, rest, settle, watchTarget } from "./aftermath";
import { checkStep, fillStep, selectStep, uploadStep } from "./choose";
import { clickStep, hoverStep } from "./click";
import { dragStep } from "./drag";
import { countEdits, fingerprint } from "./facts";
import { focusesFrame } from "./focus";
import { keyStep } from "./key";
import { markStep } from "./mark";
import { scrollingArea, scrollStep } from "./scroll";
import { type Gesture, refusal, type Step, type Verdict } from "./step";
import { typeStep } from "./type";

export const acting = {
  inspect,
  recheck,
  act,
  track,
  verdict,
  beginWatch,
  rest,
  changes,
  settle,
  focusesFrame,
  scrollingArea,
};

/** Runs once in each document, when the script is first put there. */
export function prepareToAct(): void {
  countEdits();
  relayEvents();
}

const steps: Record<Action["kind"], (action: Action) => Step> = {
  click: clickStep,
  type: typeStep,
  fill: fillStep,
  key: keyStep,
  select: selectStep,
  mark: markStep,
  check: checkStep,
  hover: hoverStep,
  drag: dragStep,
  scroll: scrollStep,
  upload: uploadStep,
};

/** The one action that the gate may be judging. Field values stay here; Go gets only the seal. */
let pending: { seal: string; action: Action; element: Element; print: string } | undefined;

let taken: Step | undefined;

function printOf({ control, facts, effect, value }: Step): string {
  if (effect === "look" || effect === "hover") return effect;
  return JSON.stringify([fingerprint(control), { ...facts, hints: "" }, effect, value]);
}

function inspect(action: Action, seal: string) {
  const step = steps[action.kind](action);
  pending = { seal, action, element: step.control.element, print: printOf(step) };
  const { facts, effect, value = "", point, needsGesture = false } = step;
  return { facts, effect, value, point, needsGesture };
}

/** Works the judged step out afresh, and fails unless it is still the same one. */
function stepAgain(seal: string): Step {
  const step = pending?.seal === seal ? steps[pending.action.kind](pending.action) : undefined;
  if (!step || step.control.element !== pending?.element || printOf(step) !== pending.print) {
    throw refusal("the page, the control or its form changed after it was checked. Take a new snapshot.");
  }
  return step;
}

/** Returns where the judged step would put the pointer now. */
function recheck(seal: string) {
  return { point: stepAgain(seal).point };
}

/** Takes the judged step, or with real input at hand says what input takes it. */
async function act(
  seal: string,
  deadline: number,
  real: boolean,
  files: UploadFile[],
): Promise<{ gesture?: Gesture; open?: string }> {
  // A page that was frozen runs its queued scripts long after the caller gave up.
  if (Date.now() > deadline) throw refusal("the page was too slow to respond. Try again.");
  const step = stepAgain(seal);
  pending = undefined;
  taken = step;
  watchTarget(step.control.element);
  const gesture = real ? step.gesture?.() : undefined;
  return gesture ? { gesture } : { open: await step.perform(files) };
}

/** Returns where the pointer must be now to stay on what it was put on. */
function track() {
  return { point: taken?.track?.() };
}

function verdict(): Verdict {
  return taken?.verify?.() ?? {};
}
