import { descendantsOf } from "./tree";

const startTime = 500; // milliseconds, after which media that is still buffering counts as playing

/** Outweighs any area. */
const startedBonus = 1e9;

/** Returns the media that a user would mean. A muted loop with no controls is decoration. */
function media(): HTMLMediaElement[] {
  return [...descendantsOf(document.documentElement)]
    .filter((element) => element instanceof HTMLMediaElement)
    .filter((element) => element.controls || !element.muted || !element.loop)
    .filter((element) => element.currentSrc !== "" || element.srcObject !== null);
}

/** Pauses all that plays, and reports whether anything did. */
export function pauseMedia(): boolean {
  const playing = media().filter((element) => !element.paused);
  for (const element of playing) element.pause();
  return playing.length > 0;
}

/** A player in mid-play comes first, then the largest. A hidden sound that has never played is an effect. */
function weightOf(element: HTMLMediaElement): number {
  const { width, height } = element.getBoundingClientRect();
  return width * height + (element.played.length > 0 && !element.ended ? startedBonus : 0);
}

/** Returns the weight of what playMedia would play, or zero if there is nothing. */
export function playableWeight(): number {
  return Math.max(0, ...media().map(weightOf));
}

/** Reports whether it plays. It does not if the browser wants a gesture first. */
export async function playMedia(): Promise<boolean> {
  const [element] = media().sort((a, b) => weightOf(b) - weightOf(a));
  try {
    await Promise.race([element?.play(), new Promise((resolve) => setTimeout(resolve, startTime))]);
    return element !== undefined;
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotAllowedError") return false;
    throw error;
  }
}
