/** Asks for the microphone's level while this view can be seen, and runs the microphone test. */

import { Cell } from "../cell";
import { link, onConnected, send, status, worker } from "./worker";

/** Whether this view is holding the microphone open for a test. */
export const testing = new Cell(false);

const wishes = () => ({ levels: !document.hidden, test: testing.value });

export async function setTesting(wanted: boolean): Promise<void> {
  testing.set(wanted && !document.hidden);
  try {
    await worker.call("watch", wishes());
  } catch (error) {
    endTest();
    throw error;
  }
}

function endTest(): void {
  testing.set(false);
  send("watch", wishes());
}

onConnected(endTest);
document.addEventListener("visibilitychange", endTest);
link.watch(({ up }) => up || testing.set(false));

// A test ends when the host ends it, and gives way to a session, so that Stop releases the microphone.
let hostWasTesting = false;
status.watch((now) => {
  if (testing.value && (now.state !== "off" || (hostWasTesting && !now.testing))) endTest();
  hostWasTesting = now.testing;
});
