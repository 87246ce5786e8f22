import type { Uplink } from "./microphone";

/** Every message on the data channel starts with a little-endian 64-bit position. */
const positionSize = 8;

/** The browser's end of the WebRTC connection: the microphone up, PCM down, the playhead back. */
export class Connection implements Uplink {
  readonly #peer = new RTCPeerConnection({ iceServers: [], bundlePolicy: "max-bundle" });
  readonly #sender = this.#peer.addTransceiver("audio", { direction: "sendonly" }).sender;
  readonly #channel = this.#peer.createDataChannel("pcm", { negotiated: true, id: 0 });

  constructor(onClip: (at: number, samples: Int16Array) => void) {
    this.#channel.binaryType = "arraybuffer";
    this.#channel.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
      onClip(Number(new DataView(data).getBigInt64(0, true)), new Int16Array(data, positionSize));
  }

  /** Returns an offer, or "" if there is no network interface to connect from. */
  async offer(): Promise<string> {
    // With only loopback up, gathering finds nothing and never says so.
    const found = new Promise<boolean>((resolve) => {
      this.#peer.onicecandidate = ({ candidate }) => resolve(candidate !== null);
      setTimeout(resolve, navigator.onLine ? 3000 : 300, false);
    });
    const offer = await this.#peer.createOffer();
    await this.#peer.setLocalDescription(offer);
    // The host needs none of the candidates: it only listens.
    return (await found) ? (offer.sdp ?? "") : "";
  }

  accept(answer: string): Promise<void> {
    return this.#peer.setRemoteDescription({ type: "answer", sdp: answer });
  }

  carry(track: MediaStreamTrack): Promise<void> {
    return this.#sender.replaceTrack(track);
  }

  report(playhead: number): void {
    if (this.#channel.readyState !== "open") return;
    const message = new DataView(new ArrayBuffer(positionSize));
    message.setBigInt64(0, BigInt(playhead), true);
    this.#channel.send(message);
  }

  close(): void {
    this.#peer.close();
  }
}
