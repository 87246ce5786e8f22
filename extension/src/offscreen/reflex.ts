import type { ReflexLevels } from "../protocol.gen";
import { Band } from "./band";

/** Gives a track's audio 10 ms at a time, without Web Audio's buffering. TypeScript's DOM library leaves it out. */
declare class MediaStreamTrackProcessor {
  constructor(init: { track: MediaStreamTrack });
  readonly readable: ReadableStream<AudioData>;
}

/** After a duck, the time in which the host either pauses the speaker or raises the levels. */
const restMs = 600;

/** What an echo canceller lets through is muffled: its treble stays this many decibels under its limit. */
const muffling = 22;

/**
 * Ducks the speaker as soon as the microphone passes the levels that the host has set.
 * The host hears the same sound a little later, and decides what it was.
 */
export class Reflex {
  #track: MediaStreamTrack | undefined;
  #watching: AbortController | undefined;
  #levels: ReflexLevels = { noise: 0, echo: 0 };
  #restsUntil = 0;

  constructor(private readonly duck: () => void) {}

  listenTo(track: MediaStreamTrack): void {
    this.#track = track;
    this.#restart();
  }

  duckAbove(levels: ReflexLevels): void {
    const wasArmed = this.#armed;
    this.#levels = levels;
    if (this.#armed !== wasArmed) this.#restart();
  }

  /** No sound passes 0 dBFS, so then the microphone need not be read. */
  get #armed(): boolean {
    return this.#levels.noise < 0;
  }

  #restart(): void {
    this.#watching?.abort();
    if (!this.#track || !this.#armed) return;
    this.#watching = new AbortController();
    this.#watch(this.#track, this.#watching.signal).catch(() => {}); // the host still pauses the speaker
  }

  async #watch(track: MediaStreamTrack, signal: AbortSignal): Promise<void> {
    // Thumps lie below the vowels, and most clatter above.
    const vowels = new Band({ above: [170], below: [1100] });
    const treble = new Band({ above: [1200, 1200, 1200], below: [] });
    let samples = new Float32Array();
    const write = (chunk: AudioData) => {
      if (samples.length !== chunk.numberOfFrames) samples = new Float32Array(chunk.numberOfFrames);
      chunk.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
      this.#hear(vowels.measure(samples, chunk.sampleRate), treble.measure(samples, chunk.sampleRate));
      chunk.close();
    };
    const chunks = new MediaStreamTrackProcessor({ track }).readable;
    await chunks.pipeTo(new WritableStream({ write }), { signal });
  }

  #hear(vowels: number, treble: number): void {
    const { noise, echo } = this.#levels;
    const standsOut = vowels > noise && Math.max(vowels, treble + muffling) > echo;
    if (!standsOut || performance.now() < this.#restsUntil) return;
    this.#restsUntil = performance.now() + restMs;
    this.duck();
  }
}
