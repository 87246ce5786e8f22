/**
 * The sandboxed frame: an opaque origin with no extension API, in a process of
 * its own. The model's code runs in its worker, so nothing from there is
 * trusted, and only one bounded answer to each call leaves this process.
 */

import { Peer } from "../../shared/rpc";
import {
  asPort,
  type ConsoleSide,
  type FrameSide,
  firstPort,
  maxOutput,
  maxRequest,
  type NoSide,
  type ScriptSide,
} from "../link";

const background = new Peer<FrameSide, NoSide>();
const worker = new Peer<ConsoleSide, ScriptSide>();

let output = "";
let running = false;

background.handle("start", async ({ script }) => {
  const { port1, port2 } = new MessageChannel();
  new Worker(URL.createObjectURL(new Blob([script]))).postMessage(null, [port2]);
  forbidWorkers();
  void worker.attach(asPort(port1));
  return worker.call("ping", {});
});

/** The worker inherits this frame's policy once it has loaded, and so this part too. */
function forbidWorkers(): void {
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = "worker-src 'none'; script-src 'unsafe-eval' 'wasm-unsafe-eval' blob:";
  document.head.append(policy);
}

worker.on("print", (line) => {
  if (output.length < maxOutput) output = `${output}${line}\n`.slice(0, maxOutput);
});

background.handle("resume", async (input) => {
  if (input.program) output = "";
  running = true;
  const event = await worker.call("resume", input).catch(() => {
    throw new Error("it broke its own worker");
  });
  const [request, args] = [String(event.request).slice(0, 100), String(event.arguments)];
  if (args.length > maxRequest) throw new Error("it made a request that was too large");
  running = request !== "";
  return { request, arguments: args, failed: event.failed === true, output: printed() };
});

background.handle("ping", async () => {
  if (!running) await worker.call("ping", {}).catch(() => {});
  return {};
});

background.handle("output", printed);

function printed(): string {
  return output.replace(/\n$/, "").toWellFormed();
}

void firstPort().then((port) => background.attach(port));
