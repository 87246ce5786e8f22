/** The host's one download, as a part of the page starts, follows and cancels it. */

import type { Job } from "../../protocol.gen";
import { Cell } from "../cell";
import { send, worker } from "../ui/worker";
import type { Feedback } from "./feedback";
import { accept, watchSettings } from "./store";

/** What is being fetched, whichever view asked: the name in a job, "" for the engine's needs, or undefined. */
export const fetching = new Cell<string | undefined>(undefined);

let byHost: string | undefined;
let asked: string | undefined; // by this view, which has had no answer yet
let cancelled = false;

const update = () => fetching.set(byHost ?? asked);

watchSettings(({ installing, pulling }) => {
  byHost = installing ? pulling : undefined;
  update();
});

export async function runJob(job: Job, feedback: Feedback): Promise<void> {
  asked = job.remove ? undefined : (job.pull ?? "");
  cancelled = false;
  feedback.say("");
  update();
  try {
    const { notice } = accept(await worker.call("setup.run", job));
    if (!cancelled) feedback.say(notice);
  } catch (error) {
    if (!cancelled) feedback.fail(error);
  }
  asked = undefined;
  update();
}

export function cancelDownload(feedback: Feedback): void {
  cancelled = true;
  feedback.say("Cancelled. Downloading again picks up where this stopped.");
  send("setup.cancel", {});
}
