import type { Place } from "../protocol.gen";
import { h, whenChanged } from "../shared/ui/dom";
import { icon } from "../shared/ui/icons";
import { status } from "../shared/ui/worker";

const verbs: Record<Place["stage"], string> = { listen: "Listens", reason: "Thinks", speak: "Speaks" };

/** Where each stage runs. */
export function places(): HTMLElement {
  const list = h("dl", { id: "places", class: "places" });
  const show = whenChanged((all: Place[]) => list.replaceChildren(...all.map(place)));
  status.watch((now) => show(now.places));
  return list;
}

function place({ stage, title, model, local }: Place): HTMLElement {
  return h(
    "div",
    { title: [title, model].filter(Boolean).join(": ") },
    h("dt", { class: "caption" }, verbs[stage]),
    h("dd", {}, title),
    h("dd", { class: "hint" }, icon(local ? "computer" : "cloud"), local ? "Local" : "Online"),
  );
}
