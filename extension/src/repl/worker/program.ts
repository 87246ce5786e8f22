/** Runs what Go has made of a script. */

import type { Program } from "../../protocol.gen";
import { request } from "./requests";

type Body = (importer: typeof importModule) => Promise<unknown>;
const AsyncFunction = (async () => {}).constructor as new (parameter: string, body: string) => Body;

const { createObjectURL } = URL; // scripts often have a URL of their own

export async function execute({ body, declared }: Program): Promise<unknown> {
  const run = new AsyncFunction("$import", body);
  for (const name of declared) {
    // Some of a worker's own globals, such as location, would ignore the assignment.
    const value = Reflect.get(globalThis, name);
    Reflect.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  return run(importModule);
}

const modules = new Map<string, unknown>();

/** Go fetches the module with all that it imports. */
async function importModule(address: unknown): Promise<unknown> {
  const url = String(address);
  if (!modules.has(url)) {
    const code = await request<string>("import", { url });
    modules.set(url, await import(createObjectURL(new Blob([code], { type: "text/javascript" }))));
  }
  return modules.get(url);
}
