/** The browser's end of a GPT-Live call. It carries audio and events, and decides nothing. */

import type { CallAudio, CallNews } from "../protocol.gen";

const gatherMs = 3000;
const farewellMs = 300;

/** A connection that has been silent for this long seldom comes back, and the browser waits far longer. */
const lostAfterMs = 3000;

export class Call {
  readonly #peer = new RTCPeerConnection({ bundlePolicy: "max-bundle" });
  readonly #audio = this.#peer.addTransceiver("audio", { direction: "sendrecv" });
  readonly #events = this.#peer.createDataChannel("oai-events");
  #microphone: MediaStreamTrack | null = null;
  #silence: MediaStreamTrack | null = null;
  #listens = false;

  constructor(
    readonly id: string,
    private readonly player: HTMLAudioElement,
    report: (news: CallNews) => void,
  ) {
    const lost = () => report({ id, kind: "lost" });
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.#events.onmessage = ({ data }) => {
      if (typeof data === "string") report({ id, kind: "event", event: data });
    };
    this.#events.onclose = lost;
    this.#peer.onconnectionstatechange = () => {
      clearTimeout(timer);
      if (this.#peer.connectionState === "failed") lost();
      if (this.#peer.connectionState === "disconnected") timer = setTimeout(lost, lostAfterMs);
    };
    player.muted = true;
    player.srcObject = new MediaStream([this.voice]);
  }

  get voice(): MediaStreamTrack {
    return this.#audio.receiver.track;
  }

  /** Returns an offer with its candidates, or "" if there is no network interface to call from. */
  async offer(): Promise<string> {
    const gathered = new Promise((resolve) => {
      this.#peer.onicecandidate = ({ candidate }) => candidate || resolve(undefined);
      setTimeout(resolve, gatherMs);
    });
    await this.#peer.setLocalDescription();
    await gathered;
    const sdp = this.#peer.localDescription?.sdp ?? "";
    return sdp.includes("a=candidate:") ? sdp : "";
  }

  accept(answer: string): Promise<void> {
    return this.#peer.setRemoteDescription({ type: "answer", sdp: answer });
  }

  carry(microphone: MediaStreamTrack | null): Promise<void> {
    this.#microphone = microphone;
    return this.#audio.sender.replaceTrack(this.#listens ? microphone : this.#silence);
  }

  /** Gives the call what to send in the microphone's place. A full-duplex model may stall on no audio at all. */
  fillWith(silence: MediaStreamTrack | null): Promise<void> {
    this.#silence = silence;
    return this.carry(this.#microphone);
  }

  connect({ microphone, speaker }: CallAudio): Promise<void> {
    this.#listens = microphone;
    this.player.muted = !speaker;
    return this.carry(this.#microphone);
  }

  send(event: string): void {
    if (this.#events.readyState === "open") this.#events.send(event);
  }

  /** Stops the audio at once, and gives the last event a moment to leave. */
  async close(): Promise<void> {
    this.player.srcObject = null;
    this.#listens = false;
    await this.#audio.sender.replaceTrack(null);
    if (this.#events.readyState === "open") {
      await new Promise((resolve) => {
        this.#events.onclose = resolve;
        this.#events.close();
        setTimeout(resolve, farewellMs);
      });
    }
    this.#peer.close();
  }
}
