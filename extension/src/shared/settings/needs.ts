/** What the engine still lacks, and the download that supplies it. */

import type { Need, Progress } from "../../protocol.gen";
import { command } from "../ui/command";
import { button, h, setText, whenChanged, withCommands } from "../ui/dom";
import { send, worker } from "../ui/worker";
import { Feedback } from "./feedback";
import { accept, refreshSettings, watchSettings } from "./store";

export function needsList(): HTMLElement {
  let needs: Need[] = [];
  let installing = false; // by the host's account, whichever view asked
  let asked = false; // by this view, which has had no answer yet
  let cancelled = false;

  const summary = h("p", { id: "readiness", class: "readiness", role: "status" });
  const list = h("ul", { class: "needs" });
  const progress = progressBar();
  const download = button({ id: "download", class: "primary" }, "", () =>
    installing || asked ? cancel() : run(),
  );
  const recheck = button({ id: "recheck" }, "Check again", async () => {
    feedback.say("Checking…");
    await refreshSettings();
    feedback.say(needs.length > 0 ? "Checked. What is listed is still missing." : "");
  });
  const feedback = new Feedback(download);
  const actions = h("div", { class: "row" }, download, recheck);
  const showList = whenChanged((all: Need[]) => list.replaceChildren(...all.map(item)));

  function show(): void {
    const busy = installing || asked;
    const automatic = needs.filter((need) => need.automatic);
    const bytes = automatic.reduce((sum, need) => sum + need.bytes, 0);
    setText(summary, needs.length > 0 ? "Still needed" : "Ready. This engine has all that it needs.");
    summary.classList.toggle("done", needs.length === 0);
    showList(needs);
    progress.show(busy);
    setText(download, busy ? "Cancel download" : `Download ${size(bytes)}`.trim());
    download.classList.toggle("primary", !busy);
    download.hidden = !busy && automatic.length === 0;
    recheck.hidden = automatic.length === needs.length;
    actions.hidden = download.hidden && recheck.hidden;
  }

  async function run(): Promise<void> {
    asked = true;
    cancelled = false;
    feedback.say("");
    show();
    try {
      accept(await worker.call("setup.run", {}));
    } catch (error) {
      if (!cancelled) feedback.fail(error);
    }
    asked = false;
    show();
  }

  function cancel(): void {
    cancelled = true;
    feedback.say("Cancelled. Downloading again picks up where this stopped.");
    send("setup.cancel", {});
  }

  watchSettings((settings) => {
    ({ needs, installing } = settings);
    show();
  });
  return h(
    "div",
    { id: "needs", class: "needs-box" },
    summary,
    list,
    progress.element,
    actions,
    feedback.element,
  );
}

function item(need: Need): HTMLElement {
  const amount = need.automatic ? size(need.bytes) : "By hand";
  const element = h(
    "li",
    {},
    h("div", { class: "spread" }, h("strong", {}, need.title), h("span", { class: "hint" }, amount)),
  );
  if (need.advice) element.append(h("p", { class: "hint" }, ...withCommands(need.advice)));
  if (need.command) element.append(command(need.command));
  return element;
}

function progressBar(): { element: HTMLElement; show(busy: boolean): void } {
  const title = h("span", { id: "progress-title" });
  const amount = h("span", { class: "hint" });
  const bar = h("progress", { id: "progress", "aria-labelledby": title.id });
  const element = h("div", { class: "progress" }, h("div", { class: "spread" }, title, amount), bar);
  const draw = ({ title: name, done, total }: Progress) => {
    setText(title, name);
    setText(amount, total > 0 ? `${size(done) || "0"} of ${size(total)}` : size(done));
    if (total > 0) bar.value = done / total;
    else bar.removeAttribute("value");
  };
  const reset = () => draw({ title: "Downloading", done: 0, total: 0 });
  worker.on("setup.progress", draw);
  reset();
  return {
    element,
    show(busy) {
      element.hidden = !busy;
      if (!busy) reset();
    },
  };
}

/** Zero means unknown, and gives "". */
function size(bytes: number): string {
  if (bytes <= 0) return "";
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}
