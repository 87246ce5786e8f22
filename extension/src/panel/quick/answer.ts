import type { Quick } from "../../protocol.gen";
import { h, whenChanged } from "../../shared/ui/dom";
import { dollars, dotted, duration, when } from "../../shared/ui/format";
import { showProse } from "../../shared/ui/prose";
import { worker } from "../../shared/ui/worker";
import { mayLeave } from "../chat/commands";
import { iconButton, textButton } from "../parts/buttons";
import { screen, scroller, viewHeader } from "../parts/layout";
import { currentRoute, go, type Route } from "../route";
import { copyAnswer, deleteQuestion, quotation } from "./parts";

export function answerScreen(route: Route) {
  let id = "";
  const body = h("div", { class: "quick" });
  const actions = [
    iconButton("copy", "Copy the answer", () => copyAnswer(id)),
    iconButton("trash", "Delete", async () => (await deleteQuestion(id)) && go("quick")),
  ];
  const element = screen(viewHeader({ title: "Quick question", back: "quick", actions }), scroller(body));

  const show = whenChanged((quick: Quick) => {
    const answer = h("div", { class: "prose", dir: "auto" });
    showProse(answer, quick.answerHtml);
    const carryOn = textButton("Continue as a chat", async () => {
      if (!(await mayLeave())) return;
      await worker.call("quick.continue", { id });
      go("chat");
    });
    const facts = dotted(
      when(quick.at),
      quick.model,
      quick.cost && dollars(quick.cost),
      duration(quick.millis),
    );
    body.replaceChildren(
      quotation(quick.about),
      h("h2", { dir: "auto" }, quick.question),
      answer,
      h("p", { class: "hint" }, facts),
      h("div", { class: "actions" }, carryOn),
    );
  });

  // The last question must not show, with its buttons, in place of the next.
  route.watch((path) => {
    if (path !== id) body.hidden = true;
  });

  async function load(path: string): Promise<void> {
    const quick = await worker.call("quick.get", { id: path });
    if (currentRoute().path !== path) return; // the route itself hears of a move only later
    id = path;
    // It has been deleted or has become a chat, perhaps in another window.
    if (quick.id) show(quick);
    else go("quick");
    body.hidden = false;
  }
  return { element, load };
}
