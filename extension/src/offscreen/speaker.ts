import type { PlayerOrder } from "./player.worklet";
import { loadWorklet, type RoutedContext } from "./webaudio";

const speakerRate = 24000;

export class Speaker {
  readonly #context = new AudioContext({ sampleRate: speakerRate }) as RoutedContext;
  #player: MessagePort | undefined;
  #playhead = 0;

  /** onFailure is called when the device stops working. */
  constructor(
    private readonly onPlayed: (playhead: number) => void,
    private readonly onFailure: () => void,
  ) {}

  async start(): Promise<void> {
    const node = await loadWorklet(this.#context, "player", { numberOfInputs: 0, outputChannelCount: [1] });
    node.connect(this.#context.destination);
    this.#player = node.port;
    this.#player.onmessage = ({ data }: MessageEvent<number>) => {
      this.#playhead = data;
      this.onPlayed(data);
    };
    this.#context.addEventListener("error", this.onFailure);
  }

  get playhead(): number {
    return this.#playhead;
  }

  /** Moves to a device, or with "" to the default. */
  async use(id: string): Promise<void> {
    if (this.#context.sinkId !== id) await this.#context.setSinkId(id);
    // The browser suspends a context whose device has failed.
    if (this.#context.state === "suspended") void this.#context.resume();
  }

  /** Takes the samples' buffer away from the caller. */
  play(at: number, samples: Int16Array): void {
    this.#order({ at, samples }, [samples.buffer]);
  }

  flush(to: number): void {
    this.#order({ flushTo: to });
  }

  duck(): void {
    this.#order({ duck: true });
  }

  #order(order: PlayerOrder, handedOver: Transferable[] = []): void {
    this.#player?.postMessage(order, handedOver);
  }
}
