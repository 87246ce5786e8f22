import { aftermath, settle } from "./aftermath";
import { click, inspect } from "./click";
import { countEdits } from "./facts";

export const acting = { inspect, click, aftermath, settle };

/** Runs once in each document, when the script is first put there. */
export function prepareToAct(): void {
  countEdits();
}
