/** Lets GPT-Live calls share the audio link's microphone and speaker, one call at a time. */

import type { Peer } from "../shared/rpc";
import type { ExtensionSide, HostSide } from "../shared/sides";
import { Call } from "./call";
import type { Uplink } from "./microphone";
import { Tap } from "./tap";

/** About -50 dBFS. */
const audible = 100;

/** The voice has stopped after this many frames of 20 ms, which also lets a room's echo die. */
const silentFrames = 20;

export class Calls {
  readonly #player = Object.assign(new Audio(), { autoplay: true });
  #call: Call | undefined;
  #microphone: MediaStreamTrack | null = null;
  #speaker = "";
  #tap: Promise<Tap> | undefined;
  #silence = silentFrames;

  constructor(private readonly host: Peer<ExtensionSide, HostSide>) {
    host.handle("call.offer", async ({ id }) => ({ sdp: await this.#offer(id) }));
    host.handle("call.answer", async ({ id, sdp }) => {
      await this.#named(id)?.accept(sdp);
      return {};
    });
    host.handle("call.hangUp", async ({ id }) => {
      if (this.#named(id)) await this.#hangUp();
      return {};
    });
    host.on("call.connect", (audio) => void this.#named(audio.id)?.connect(audio));
    host.on("call.send", ({ id, event }) => this.#named(id)?.send(event));
  }

  /** Returns an uplink that feeds the calls too. */
  beside(uplink: Uplink): Uplink {
    return {
      carry: async (track) => {
        this.#microphone = track;
        await Promise.all([uplink.carry(track), this.#call?.carry(track)]);
      },
    };
  }

  /** Moves to a speaker, or with "" to the default. */
  async use(id: string): Promise<void> {
    this.#speaker = id;
    if (this.#call && this.#player.sinkId !== id) await this.#player.setSinkId(id);
  }

  #named(id: string): Call | undefined {
    return this.#call?.id === id ? this.#call : undefined;
  }

  async #offer(id: string): Promise<string> {
    void this.#hangUp();
    const call = new Call(id, this.#player, (news) => this.host.notify("call.changed", news));
    this.#call = call;
    this.#silence = silentFrames;
    this.#tap ??= Tap.open((pcm) => this.#listen(new Int16Array(pcm.buffer)));
    const [offer] = await Promise.all([
      call.offer(),
      call.carry(this.#microphone),
      this.use(this.#speaker),
      this.#tap.then((tap) => Promise.all([tap.carry(call.voice), call.fillWith(tap.silence)])),
    ]);
    return offer;
  }

  async #hangUp(): Promise<void> {
    const call = this.#call;
    this.#call = undefined;
    await call?.close();
  }

  #listen(frame: Int16Array): void {
    const was = this.#silence < silentFrames;
    this.#silence = frame.some((sample) => Math.abs(sample) > audible) ? 0 : this.#silence + 1;
    const sounding = this.#silence < silentFrames;
    if (this.#call && sounding !== was)
      this.host.notify("call.changed", { id: this.#call.id, kind: sounding ? "sound" : "silence" });
  }
}
