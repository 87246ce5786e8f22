/** One question and its reply. Its elements last, and are changed in place as the reply streams. */

import type { ChatTurn } from "../../protocol.gen";
import { h, setMessage, setText, whenChanged } from "../../shared/ui/dom";
import { dateAndTime, dollars, dotted, duration } from "../../shared/ui/format";
import { showProse } from "../../shared/ui/prose";
import { worker } from "../../shared/ui/worker";
import { iconButton } from "../parts/buttons";
import { keyed } from "../parts/list";
import { copyText } from "../parts/toast";
import { madeFile } from "./files";
import { modelName } from "./model";
import { morph } from "./morph";
import { questionPart, resend } from "./question";
import { stepList } from "./steps";
import { markUnheard, unheardNote, wasCutShort } from "./unheard";

export interface TurnView {
  element: HTMLElement;
  show(turn: ChatTurn): void;
}

export function turnView(first: ChatTurn): TurnView {
  let turn = first;
  let drawn = false;
  const question = questionPart(() => turn);
  const steps = stepList();
  const reply = h("div", { class: "reply prose", dir: "auto" });
  const made = h("ul", { class: "made", "aria-label": "Files" });
  const waiting = h(
    "div",
    { class: "waiting", role: "img", "aria-label": "Thinking" },
    h("i"),
    h("i"),
    h("i"),
  );
  const note = h("p", { class: "turn-note" });
  const failure = h("p", { class: "turn-failure" });
  const foot = footer(() => turn);
  const element = h(
    "article",
    { class: "turn" },
    question.element,
    steps.element,
    reply,
    made,
    waiting,
    note,
    failure,
    foot.element,
  );

  const showMade = keyed(made, ({ id }) => id, madeFile);
  const showReply = whenChanged(({ html, heard }: { html: string; heard: string | undefined }) => {
    const fresh = h("div");
    showProse(fresh, html);
    if (heard !== undefined) markUnheard(fresh, heard);
    morph(reply, fresh);
  });

  function show(next: ChatTurn): void {
    if (drawn && next === turn) return;
    drawn = true;
    turn = next;
    element.dataset.state = turn.state;
    element.classList.toggle("command", turn.command);
    question.show(turn);
    steps.show(turn.steps ?? []);
    const cutShort = turn.state === "stopped" && wasCutShort(turn.reply, turn.heard);
    showReply({ html: turn.replyHtml, heard: cutShort ? turn.heard : undefined });
    showMade(turn.made);
    waiting.hidden = turn.state !== "running" || turn.reply !== "" || turn.steps?.at(-1)?.state === "running";
    setText(
      note,
      dotted(
        cutShort ? unheardNote(turn.heard) : turn.state === "stopped" && "Stopped",
        turn.replaced && "Asked again below",
      ),
    );
    setMessage(failure, turn.failure);
    foot.show(turn);
  }
  return { element, show };
}

function footer(current: () => ChatTurn) {
  const rate = (rating: number) => () =>
    worker.call("chat.rate", { turn: current().id, rating: current().rating === rating ? 0 : rating });
  const copy = iconButton("copy", "Copy the reply", () => copyText(current().reply));
  const again = iconButton("redo", "Regenerate", () => resend(current()));
  const good = iconButton("thumbUp", "Good reply", rate(1));
  const bad = iconButton("thumbDown", "Bad reply", rate(-1));
  const model = h("span", { class: "turn-model" });
  const figures = h("span");
  const facts = h("p", { class: "turn-facts" }, model, figures);
  const element = h("div", { class: "turn-foot" }, copy, again, good, bad, facts);

  function show(turn: ChatTurn): void {
    element.hidden = turn.state === "running" || turn.command;
    copy.hidden = good.hidden = bad.hidden = !turn.reply;
    again.hidden = turn.replaced || !turn.question;
    good.ariaPressed = String(turn.rating > 0);
    bad.ariaPressed = String(turn.rating < 0);
    const numbers = dotted(turn.cost && dollars(turn.cost), turn.millis && duration(turn.millis));
    setText(model, modelName(turn.model));
    setText(figures, turn.model && numbers ? ` · ${numbers}` : numbers);
    facts.title = dotted(turn.model, dateAndTime(turn.at));
  }
  return { element, show };
}
