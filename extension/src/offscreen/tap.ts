import { loadWorklet } from "./webaudio";

const microphoneRate = 16000;

/** Turns a track into PCM: the microphone when there is no WebRTC to carry it, or a call's voice. */
export class Tap {
  #source: MediaStreamAudioSourceNode | undefined;
  #sink: MediaStreamAudioDestinationNode | undefined;

  private constructor(
    private readonly context: AudioContext,
    private readonly node: AudioWorkletNode,
  ) {}

  static async open(onFrame: (pcm: Uint8Array) => void): Promise<Tap> {
    // With no speaker of its own, it runs on whatever happens to the speakers.
    const options = { sampleRate: microphoneRate, sinkId: { type: "none" } };
    const context = new AudioContext(options);
    const node = await loadWorklet(context, "tap", { channelCount: 1, channelCountMode: "explicit" });
    node.port.onmessage = ({ data }: MessageEvent<Int16Array>) => onFrame(new Uint8Array(data.buffer));
    node.connect(context.destination);
    return new Tap(context, node);
  }

  /** The tap's own output, which is endless silence. */
  get silence(): MediaStreamTrack | null {
    this.#sink ??= this.context.createMediaStreamDestination();
    this.node.connect(this.#sink);
    return this.#sink.stream.getAudioTracks()[0] ?? null;
  }

  async carry(track: MediaStreamTrack): Promise<void> {
    this.#source?.disconnect();
    this.#source = this.context.createMediaStreamSource(new MediaStream([track]));
    this.#source.connect(this.node);
  }
}
