/** Plays a queue of PCM and posts the playhead: the count of samples played or flushed. */

/** Samples that start at a position, an order to drop all before one, or one to be quiet for a moment. */
export type PlayerOrder = { at: number; samples: Int16Array } | { flushTo: number } | { duck: true };

const reportEvery = sampleRate / 50;

/** How much of a jump in the waveform is left after each sample: it is gone in about 10 ms. */
const decay = Math.exp(-1 / (0.002 * sampleRate));

/** A duck takes 12 dB off, which leaves the words clear, for as long as the host may need to pause. */
const duckedGain = 0.25;
const duckLength = 0.3 * sampleRate;

/** How far the gain moves in a sample: down in 3 ms, and back in 100 ms. */
const fall = (1 - duckedGain) / (0.003 * sampleRate);
const rise = (1 - duckedGain) / (0.1 * sampleRate);

class Player extends AudioWorkletProcessor {
  readonly #queue: Int16Array[] = [];
  #used = 0; // of the first clip in the queue
  #playhead = 0;
  #end = 0;
  #reported = 0;

  // Played clips go back with the next report. This thread's collector would let tens of megabytes pile up.
  readonly #spent: Transferable[] = [];

  // A jump, at a start, an underrun or a flush, would click. An offset cancels it and then dies away.
  #flowing = false;
  #offset = 0;
  #lastOutput = 0;

  #gain = 1;
  #duckLeft = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data: order }: MessageEvent<PlayerOrder>) => {
      if ("flushTo" in order) this.#flush(order.flushTo);
      else if ("duck" in order) this.#duckLeft = duckLength;
      else this.#add(order.at, order.samples);
    };
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    const output = outputs[0]?.[0] ?? [];
    for (let i = 0; i < output.length; i++) output[i] = this.#nextOutput() * this.#nextGain();
    const unreported = this.#playhead - this.#reported;
    if (unreported >= reportEvery || (unreported > 0 && this.#playhead === this.#end)) {
      this.#reported = this.#playhead;
      this.port.postMessage(this.#playhead, this.#spent.splice(0));
    }
    return true;
  }

  #add(at: number, samples: Int16Array): void {
    // Only a flush leaves a hole, and this clip has overtaken it.
    if (at > this.#end) this.#flush(at);
    const fresh = samples.subarray(this.#end - at);
    if (fresh.length === 0) return;
    this.#queue.push(fresh);
    this.#end += fresh.length;
  }

  #flush(to: number): void {
    if (to <= this.#playhead) return;
    this.#advance(to - this.#playhead);
    this.#end = Math.max(this.#end, to);
    if (this.#queue.length === 0) this.#used = 0;
    this.#flowing = false;
  }

  #advance(count: number): void {
    this.#playhead += count;
    this.#used += count;
    for (let clip = this.#queue[0]; clip && this.#used >= clip.length; clip = this.#queue[0]) {
      this.#used -= clip.length;
      this.#queue.shift();
      this.#spent.push(clip.buffer);
    }
  }

  #nextGain(): number {
    this.#duckLeft = Math.max(0, this.#duckLeft - 1);
    this.#gain =
      this.#duckLeft > 0 ? Math.max(duckedGain, this.#gain - fall) : Math.min(1, this.#gain + rise);
    return this.#gain;
  }

  #nextOutput(): number {
    const queued = this.#queue[0]?.[this.#used];
    const sample = (queued ?? 0) / 0x8000;
    if (queued !== undefined) this.#advance(1);
    if (!this.#flowing || queued === undefined) this.#offset = this.#lastOutput - sample;
    this.#flowing = queued !== undefined;
    this.#offset = Math.abs(this.#offset) < 1e-5 ? 0 : this.#offset * decay;
    this.#lastOutput = sample + this.#offset;
    return this.#lastOutput;
  }
}

registerProcessor("player", Player);
