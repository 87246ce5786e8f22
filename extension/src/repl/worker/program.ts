/** Runs what Go has made of a script. */

import type { Program } from "../../protocol.gen";
import { request } from "./requests";

type Body = (scope: object, importer: typeof importModule) => Promise<unknown>;
const AsyncFunction = (async () => {}).constructor as new (...source: string[]) => Body;

/** What scripts have declared. It is not the global object, so that a script's own `URL` breaks nothing here. */
const scope: Record<string, unknown> = Object.create(null);

export async function execute({ body, declared }: Program): Promise<unknown> {
  const run = new AsyncFunction("$scope", "$import", `with ($scope) {${body}}`);
  // A failed `const fs = require("fs")` must leave fs as it was.
  for (const name of declared) if (!(name in scope)) scope[name] = Reflect.get(globalThis, name);
  return run(scope, importModule);
}

const modules = new Map<string, unknown>();

/** Go fetches the module with all that it imports. */
async function importModule(address: unknown): Promise<unknown> {
  const url = String(address);
  if (!modules.has(url)) {
    const code = await request<string>("import", { url });
    modules.set(url, await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))));
  }
  return modules.get(url);
}
