/** Posts its input as 16-bit PCM, 20 ms at a time. */

const frameLength = sampleRate / 50;
const silence = new Float32Array(128);

class Tap extends AudioWorkletProcessor {
  readonly #frame = new Int16Array(frameLength);
  #filled = 0;

  process(inputs: Float32Array[][]): boolean {
    for (const sample of inputs[0]?.[0] ?? silence) {
      this.#frame[this.#filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 0x7fff);
      if (this.#filled < frameLength) continue;
      this.port.postMessage(this.#frame);
      this.#filled = 0;
    }
    return true;
  }
}

registerProcessor("tap", Tap);

export {};
