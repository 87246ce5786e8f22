/** A view's copy of the host's settings. */

import type { Settings } from "../../protocol.gen";
import { Cell } from "../cell";
import { queue } from "../queue";
import { messageOf } from "../rpc";
import { h, setText } from "../ui/dom";
import { link, onConnected, worker } from "../ui/worker";

const current = new Cell<Settings | undefined>(undefined);
const failure = new Cell("");
const inOrder = queue();

/** Calls watcher with the settings once they are known, and after every change. */
export function watchSettings(watcher: (settings: Settings) => void): void {
  current.watch((settings) => settings && watcher(settings));
}

export function valueFor(key: string): string {
  return current.value?.values[key] ?? "";
}

/** Takes up settings that the host has sent. */
export function accept(settings: Settings): Settings {
  // Go sends an empty list as null.
  const { places, providers, needs, speech } = settings;
  current.set({
    ...settings,
    places: places ?? [],
    providers: providers ?? [],
    needs: needs ?? [],
    speech: speech ?? [],
  });
  return settings;
}

export function saveSetting(key: string, value: string): Promise<Settings> {
  return inOrder(() => worker.call("settings.set", { key, value }).then(accept));
}

export async function refreshSettings(): Promise<void> {
  try {
    await inOrder(() => worker.call("settings.get", {}).then(accept));
    failure.set("");
  } catch (error) {
    failure.set(link.value.up ? `The settings could not be read: ${messageOf(error)}` : "");
  }
}

/** Keeps the page's forms out of reach while no host could save them. Returns the place for a failure to load. */
export function guardForms(): HTMLElement {
  const update = () => {
    for (const form of document.querySelectorAll<HTMLFieldSetElement>("fieldset.settings")) {
      form.hidden = !current.value;
      form.disabled = !link.value.up;
    }
  };
  current.watch(update);
  link.watch(update);
  const message = h("p", { class: "message error", role: "alert" });
  failure.watch((text) => setText(message, text));
  return message;
}

worker.on("settings", accept);
onConnected(refreshSettings);
// The user may have been away in a terminal, meeting a need by hand.
document.addEventListener("visibilitychange", () => document.hidden || !link.value.up || refreshSettings());
