import { button, h, setText } from "../ui/dom";
import { cancelDownload, fetching, runJob } from "./download";
import { Feedback } from "./feedback";
import { progressBar, size } from "./progress";
import { watchSettings } from "./store";

const offered = "base";

/** Offers Whisper while a service transcribes and no size is in use beside it. */
export function whisperOffer(): HTMLElement {
  let wanted = false;
  let label = "";
  const progress = progressBar("offer-progress");
  const add = button({ id: "add-whisper" }, "", () =>
    fetching.value === offered ? cancelDownload(feedback) : runJob({ pull: offered }, feedback),
  );
  const feedback = new Feedback(add);
  const offer = h(
    "div",
    { id: "whisper-offer", class: "offer" },
    h("strong", {}, "Optional: add Whisper"),
    h(
      "p",
      { class: "hint" },
      "It listens on this computer too. That brings the wake phrase, and quicker commands and answers.",
    ),
    progress.element,
    h("div", { class: "row" }, add),
  );

  function show(): void {
    const mine = fetching.value === offered;
    offer.hidden = !wanted;
    progress.show(mine);
    add.disabled = fetching.value !== undefined && !mine;
    setText(add, mine ? "Cancel download" : label);
  }

  watchSettings(({ places, speech }) => {
    const elsewhere = places.some(({ stage, local }) => stage === "listen" && !local);
    wanted = elsewhere && !speech.some(({ kind, inUse }) => kind === "whisper" && inUse);
    label = `Add Whisper, ${size(speech.find(({ name }) => name === offered)?.bytes ?? 0)}`;
    show();
  });
  fetching.watch(show);
  return h("div", {}, offer, feedback.element);
}
