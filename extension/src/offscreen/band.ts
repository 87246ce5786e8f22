/** Measures a stream's level in a band of pitches. */
export class Band {
  readonly #filters: Filter[];
  #passed = new Float32Array(); // used again, since it is needed a hundred times a second

  /** Each corner, in hertz, adds a slope of 12 dB an octave. */
  constructor({ above, below }: { above: number[]; below: number[] }) {
    this.#filters = [
      ...above.map((at) => new Filter("high", at)),
      ...below.map((at) => new Filter("low", at)),
    ];
  }

  /** Returns the level of the next samples, in dBFS. */
  measure(samples: Float32Array, rate: number): number {
    if (this.#passed.length !== samples.length) this.#passed = new Float32Array(samples.length);
    const passed = this.#passed;
    passed.set(samples);
    for (const filter of this.#filters) filter.apply(passed, rate);
    return 10 * Math.log10(passed.reduce((sum, x) => sum + x * x, 0) / passed.length);
  }
}

/** A second-order Butterworth filter, made of two integrators. */
class Filter {
  #first = 0;
  #second = 0;

  constructor(
    private readonly passes: "high" | "low",
    private readonly hertz: number,
  ) {}

  apply(samples: Float32Array, rate: number): void {
    const step = Math.tan((Math.PI * this.hertz) / rate);
    const feedback = Math.SQRT2 + step;
    samples.forEach((x, i) => {
      const high = (x - feedback * this.#first - this.#second) / (1 + feedback * step);
      const middle = this.#first + step * high;
      const low = this.#second + step * middle;
      this.#first = middle + step * high;
      this.#second = low + step * middle;
      samples[i] = this.passes === "high" ? high : low;
    });
  }
}
