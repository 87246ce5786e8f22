import type { Level } from "../../protocol.gen";
import { h } from "./dom";
import "./levels";
import { status, worker } from "./worker";

const silence: Level = { level: 0, threshold: 0 };

/** The microphone's level, with a mark where speech starts. It is a picture, or screen readers would recite it. */
export function meter(onReading?: (loudEnough: boolean) => void): HTMLElement {
  const element = h(
    "div",
    { id: "meter", class: "meter", role: "img", "aria-label": "Microphone level" },
    h("span", { class: "meter-bars" }),
    h("span", { class: "meter-mark" }),
  );
  const show = ({ level, threshold }: Level) => {
    const loudEnough = threshold > 0 && level >= threshold;
    // Rounded, so that a steady level paints nothing.
    element.style.setProperty("--level", level.toFixed(2));
    element.style.setProperty("--threshold", threshold.toFixed(2));
    element.classList.toggle("live", threshold > 0);
    element.classList.toggle("loud", loudEnough);
    onReading?.(loudEnough);
  };
  worker.on("level", (level) => show(microphoneOpen() ? level : silence));
  status.watch(() => microphoneOpen() || show(silence));
  return element;
}

export function microphoneOpen(): boolean {
  const { state, muted, testing } = status.value;
  return state === "off" ? testing : !muted;
}
