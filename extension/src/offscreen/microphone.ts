import { checkAccess, explain } from "./permission";

const processing: MediaTrackConstraints = {
  channelCount: 1,
  // Unlike "remote-only", true also cancels what a worklet plays.
  echoCancellation: true,
  // Suppression takes away the steady noise that hides distant talkers, who then start turns.
  noiseSuppression: false,
  // Gain control lifts leftover echo to the level of speech, and moves the system's microphone volume.
  autoGainControl: false,
};

/** Whatever takes the microphone's audio to the host. */
export interface Uplink {
  carry(track: MediaStreamTrack): Promise<void>;
}

export class Microphone {
  #track: MediaStreamTrack | undefined;
  #id = "";
  #muted = false;
  #uplink: Uplink | undefined;

  /** onOpened gets each new track. onEnded is called when the device goes away or permission is withdrawn. */
  constructor(
    private readonly onOpened: (track: MediaStreamTrack) => void,
    private readonly onEnded: () => void,
    private readonly notify: (message: string) => void,
  ) {}

  /** Opens a device, or with "" the default, unless that one is open and working. */
  async use(id: string): Promise<void> {
    if (this.#track?.readyState === "live" && this.#id === id) return;
    await checkAccess();
    const audio = id === "" ? processing : { ...processing, deviceId: { exact: id } };
    const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
      throw explain(error);
    });
    if (this.#track && this.#id === "" && id === "")
      this.notify("The microphone was disconnected, so the default one is in use.");
    this.#track?.stop();
    this.#id = id;
    for (const track of stream.getAudioTracks()) {
      this.#track = track;
      track.enabled = !this.#muted;
      track.onended = this.onEnded;
      this.onOpened(track);
      await this.#uplink?.carry(track);
    }
  }

  async sendTo(uplink: Uplink): Promise<void> {
    this.#uplink = uplink;
    if (this.#track) await uplink.carry(this.#track);
  }

  /** A disabled track gives silence to everything that reads it. */
  mute(muted: boolean): void {
    this.#muted = muted;
    if (this.#track) this.#track.enabled = !muted;
  }

  release(): void {
    this.#track?.stop();
  }
}
