/** An AudioContext that can choose its speaker, which TypeScript's DOM library leaves out. */
export interface RoutedContext extends AudioContext {
  readonly sinkId: string;
  setSinkId(id: string): Promise<void>;
}

/** Loads NAME.worklet.js, which registers the processor NAME, and returns a node that runs it. */
export async function loadWorklet(
  context: AudioContext,
  name: string,
  options: AudioWorkletNodeOptions,
): Promise<AudioWorkletNode> {
  await context.audioWorklet.addModule(`${name}.worklet.js`);
  return new AudioWorkletNode(context, name, options);
}
