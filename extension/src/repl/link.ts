/**
 * The links of the REPL: service worker to sandboxed frame, and frame to worker.
 * Neither passes through the offscreen document, whose thread may be carrying audio.
 */

import type { None, WorkerEvent, WorkerInput } from "../protocol.gen";

/** A little over what Go shows, so that it can tell that the output was cut. In UTF-16 units. */
export const maxOutput = 2 * 24_001;

/** Enough for the largest file or picture, as JSON. */
export const maxRequest = 20_000_000;

export interface NoSide {
  methods: object;
  notifications: object;
}

export interface FrameSide {
  methods: {
    start: { params: { script: string }; result: None };
    resume: { params: WorkerInput; result: WorkerEvent };
    /** Answers while a program runs, or the worker is free to take one. */
    ping: { params: None; result: None };
    output: { params: None; result: string };
  };
  notifications: object;
}

export interface ScriptSide {
  methods: {
    resume: { params: WorkerInput; result: Omit<WorkerEvent, "output"> };
    ping: { params: None; result: None };
  };
  notifications: object;
}

export interface ConsoleSide {
  methods: object;
  notifications: { print: string };
}

/** Gives a message port as much of a Chrome port's shape as a Peer uses. */
export function asPort(port: MessagePort): chrome.runtime.Port {
  const addListener = (listener: (message: unknown) => void) => {
    port.onmessage = ({ data }) => listener(data);
  };
  return {
    postMessage: port.postMessage.bind(port),
    disconnect: port.close.bind(port),
    onMessage: { addListener },
    onDisconnect: { addListener() {} },
  } as unknown as chrome.runtime.Port;
}

/** Resolves with the port that comes with the first message to this frame or worker. */
export function firstPort(): Promise<chrome.runtime.Port> {
  return new Promise((resolve) => {
    addEventListener("message", ({ ports: [port] }) => port && resolve(asPort(port)), { once: true });
  });
}
