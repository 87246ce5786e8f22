/** Where the wait for the last spoken answer went: a small waterfall, which opens into a labelled one. */

import type { Timing } from "../protocol.gen";
import { h, setText, whenChanged } from "../shared/ui/dom";
import { status } from "../shared/ui/worker";

const stages: [end: keyof Timing, name: string][] = [
  ["pause", "Your pause"],
  ["transcript", "Transcribing"],
  ["firstText", "First word"],
  ["clause", "First phrase"],
  ["firstAudio", "Voice"],
];

interface Span {
  stage: keyof Timing;
  name: string;
  from: number;
  to: number;
}

export function timing(): HTMLElement {
  const total = h("span", { id: "timing-total" });
  const glimpse = h("span", { class: "glimpse", "aria-hidden": "true" });
  const rows = h("dl", { id: "timing-stages" });
  const element = h("details", { id: "timing" }, h("summary", {}, total, glimpse), rows);
  const show = whenChanged((last?: Timing) => {
    element.hidden = !last?.firstAudio;
    if (!last?.firstAudio) return;
    const spans = spansOf(last);
    setText(total, `Answered in ${(last.firstAudio / 1000).toFixed(2)} s`);
    glimpse.replaceChildren(...spans.map((span) => bar(span, last.firstAudio)));
    rows.replaceChildren(...spans.map((span) => row(span, last.firstAudio)));
  });
  status.watch((now) => show(now.timing));
  return element;
}

/** A stage that was skipped, or ended before the one ahead of it, takes no time. So the parts add up to the total. */
function spansOf(ends: Timing): Span[] {
  let to = 0;
  return stages.map(([stage, name]) => {
    const from = to;
    to = Math.min(Math.max(from, ends[stage]), ends.firstAudio);
    return { stage, name, from, to };
  });
}

function row(span: Span, total: number): HTMLElement {
  return h(
    "div",
    {},
    h("dt", {}, span.name),
    h("dd", {}, h("span", { class: "track" }, bar(span, total)), `${span.to - span.from} ms`),
  );
}

function bar({ stage, from, to }: Span, total: number): HTMLElement {
  const element = h("i", { class: "bar", "data-stage": stage });
  element.style.marginLeft = `${(100 * from) / total}%`;
  element.style.width = `${(100 * (to - from)) / total}%`;
  return element;
}
