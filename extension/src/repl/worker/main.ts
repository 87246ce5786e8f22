/** The worker that runs the model's code. It guards nothing: the frame's policy and the gate in Go do. */

import { Peer } from "../../shared/rpc";
import { type ConsoleSide, firstPort, maxOutput, type ScriptSide } from "../link";
import { describe, describeError } from "./describe";
import { globals } from "./globals";
import { execute } from "./program";
import { answer, begin, finish, nextEvent } from "./requests";

const frame = new Peer<ScriptSide, ConsoleSide>();

let printed = 0;

function print(...values: unknown[]): void {
  if (printed > maxOutput) return;
  const line = values.map(describe).join(" ").slice(0, maxOutput);
  printed += line.length + 1;
  frame.notify("print", line);
}

Object.assign(globalThis, globals);
for (const level of ["log", "info", "warn", "error", "debug", "dir", "table"] as const)
  console[level] = print;

addEventListener("error", (event) => {
  event.preventDefault();
  print("Uncaught", describeError(event.error));
});
addEventListener("unhandledrejection", ({ reason }) => print("Uncaught", describeError(reason)));

frame.handle("ping", () => ({}));

frame.handle("resume", ({ program, result, error }) => {
  if (program) {
    printed = 0;
    begin();
    execute(program).then(
      (value) => {
        if (value !== undefined) print(value);
        finish(false);
      },
      (thrown) => {
        print(describeError(thrown));
        finish(true);
      },
    );
  } else {
    answer(result, error);
  }
  return nextEvent();
});

void firstPort().then((port) => frame.attach(port));
