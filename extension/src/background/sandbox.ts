/** The life of the sandbox in which the model's scripts run. Go decides what they may do. */

import type { ShellEnding, WorkerEvent, WorkerInput } from "../protocol.gen";
import { asPort, type FrameSide, type NoSide } from "../repl/link";
import { queue } from "../shared/queue";
import { Peer } from "../shared/rpc";
import { host } from "./host";
import { leaveDocument, shareDocument } from "./offscreen-document";
import { pause } from "./pause";

// In milliseconds.
const pingEvery = 1000;
const silenceTime = 10_000;
const lastWordsTime = 500;
const idleTime = 15 * 60_000;

interface Client {
  url: string;
  postMessage(message: null, ports?: MessagePort[]): void;
}

declare const clients: { matchAll(options: { includeUncontrolled: true }): Promise<Client[]> };

const inTurn = queue();
let latest: Sandbox | undefined;

export function serveSandbox(): void {
  void leaveDocument(); // an earlier service worker may have left one
  host.handle("shell.start", (_, signal) =>
    inTurn(async () => {
      await latest?.end("another took its place");
      latest = new Sandbox();
      await latest.start(signal);
      return {};
    }),
  );
  host.handle("shell.resume", (input, signal) => started().resume(input, signal));
  host.handle("shell.wait", () => started().ended.promise);
  host.handle("shell.end", async ({ why }) => {
    await started().end(why);
    return {};
  });
}

function started(): Sandbox {
  if (!latest) throw new Error("no sandbox had been started");
  return latest;
}

class Sandbox {
  readonly ended = Promise.withResolvers<ShellEnding>();
  readonly #frame = new Peer<NoSide, FrameSide>();
  #holder: Client | undefined;
  #why = "";
  #running = false;
  /** What the program had printed by its last request, in case the frame dies or is too busy to say. */
  #output = "";
  #lastUsed = Date.now();

  async start(signal: AbortSignal): Promise<void> {
    try {
      const url = await shareDocument(() => this.end("the microphone was opened or closed"));
      this.#holder = (await clients.matchAll({ includeUncontrolled: true })).find((c) => c.url === url);
      const script = await (await fetch("/repl/worker/main.js")).text();
      if (this.#why || !this.#holder) throw new Error("Its document closed meanwhile. Try again.");
      const { port1, port2 } = new MessageChannel();
      this.#holder.postMessage(null, [port2]);
      void this.#frame.attach(asPort(port1));
      await this.#frame.call("start", { script }, signal);
    } catch (error) {
      await this.end("it did not start");
      throw error;
    }
    void this.#watch();
  }

  async resume(input: WorkerInput, signal: AbortSignal): Promise<WorkerEvent> {
    this.#running = true;
    if (input.program) this.#output = "";
    try {
      const event = await this.#frame.call("resume", input, signal);
      this.#running = event.request !== "";
      this.#lastUsed = Date.now();
      this.#output = event.output;
      return this.#running ? { ...event, output: "" } : event;
    } catch (error) {
      throw this.#why ? new Error(this.#why) : error;
    }
  }

  /** The browser tells nobody that a frame's process has died, or that a timer left behind never returns. */
  async #watch(): Promise<void> {
    while (!this.#why) {
      await pause(pingEvery);
      if (!this.#running && Date.now() - this.#lastUsed > idleTime) {
        await this.end(`no script had run for ${idleTime / 60_000} minutes`);
      }
      await this.#frame
        .call("ping", {}, AbortSignal.timeout(silenceTime))
        .catch(() =>
          this.end("the sandbox crashed, or hung on work that an earlier script had left running"),
        );
    }
  }

  /** why completes "The script was ended because". The first reason stands. */
  async end(why: string): Promise<void> {
    if (!this.#why) {
      this.#why = why;
      const output = await this.#frame
        .call("output", {}, AbortSignal.timeout(lastWordsTime))
        .catch(() => this.#output);
      this.#frame.detach();
      this.#holder?.postMessage(null);
      await leaveDocument();
      this.ended.resolve({ why, output });
    }
    await this.ended.promise;
  }
}
