/** A program's requests to Go, which takes them one at a time and in order. */

import { maxRequest } from "../link";

interface Waiting {
  request: string;
  arguments: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

const waiting: Waiting[] = [];
let state: "running" | "done" | "failed" | "idle" = "idle";
let wake = () => {};

export function request<T = unknown>(name: string, args: object = {}): Promise<T> {
  return new Promise((resolve, reject) => {
    const text = JSON.stringify(args);
    if (state === "idle") throw new Error(`${name} was called after the script had returned. Await it.`);
    if (text.length > maxRequest) throw new Error(`The arguments of ${name} are too large.`);
    waiting.push({ request: name, arguments: text, resolve, reject });
    wake();
  });
}

export function answer(result: string, error: string): void {
  const first = waiting.shift();
  if (error) first?.reject(new Error(error));
  else first?.resolve(JSON.parse(result) ?? undefined);
}

export function begin(): void {
  state = "running";
}

export function finish(failed: boolean): void {
  state = failed ? "failed" : "done";
  wake();
}

/** A program that returns still has the requests served that it did not await. One that fails does not. */
export async function nextEvent() {
  for (;;) {
    await nextTask();
    const [first] = waiting;
    if (first && state !== "failed")
      return { request: first.request, arguments: first.arguments, failed: false };
    if (state !== "running") break;
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
  const failed = state === "failed";
  state = "idle";
  waiting.length = 0;
  return { request: "", arguments: "", failed };
}

const ticks = new MessageChannel();

/** Lets the program take up an answer, and an unhandled rejection be reported. */
async function nextTask(): Promise<void> {
  for (let i = 0; i < 2; i++) {
    await new Promise((resolve) => {
      ticks.port1.onmessage = resolve;
      ticks.port2.postMessage(null);
    });
  }
}
