import type { HistoryAction } from "../../protocol.gen";
import { h, setText } from "../../shared/ui/dom";
import { dateAndTime, dotted } from "../../shared/ui/format";
import { worker } from "../../shared/ui/worker";
import { deedOf, verdict } from "../parts/deeds";
import { keepFresh } from "../parts/fresh";
import { emptyState, screen, scroller, viewHeader } from "../parts/layout";
import { listRow } from "../parts/list";
import type { Route } from "../route";
import { paging } from "./paging";

/** What tools did, or were kept from doing: in one chat, or in all. */
export function actionsScreen(route: Route): HTMLElement {
  const title = h("span");
  const pages = paging(() => refresh());
  const list = h("ul", { id: "actions", class: "list", "aria-label": "Actions" });
  const empty = h("div", { class: "history-empty" });
  const element = screen(viewHeader({ title, back: "history" }), scroller(list, pages.button, empty));

  route.watch((path) => {
    element.hidden = !path;
    setText(title, path?.includes("/") ? "Actions in this chat" : "All actions");
    list.replaceChildren();
    empty.replaceChildren();
    pages.reset();
  });
  const refresh = keepFresh(route, ["actions", "chats"], async (path) => {
    if (path === "") return;
    const actions = await pages.fetchAll(async (range) => {
      const page = await worker.call("history.actions", { chat: path.split("/")[1], ...range });
      return [page.actions, page.more];
    });
    list.replaceChildren(...actions.map(row));
    const nothing = emptyState(
      "pick",
      "No actions",
      "Each thing that the agent does in the browser is listed here.",
    );
    empty.replaceChildren(actions.length > 0 ? "" : nothing);
  });
  return element;
}

function row({ tool, summary, site, time, outcome, approval }: HistoryAction): HTMLElement {
  const verdicts = h("span", { class: "history-verdicts" }, verdict(outcome), approval && verdict(approval));
  return listRow({
    title: deedOf(tool),
    detail: summary,
    meta: dotted(site, dateAndTime(time)),
    actions: [verdicts],
  });
}
