/** The pill's frame. It only shows what the worker sends, so a page that embeds it gains nothing. */

import { setText } from "../shared/ui/dom";
import { type Face, pillPort } from "./api";

const captionTime = 8000; // milliseconds for which captions outlast their turn

function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

const inert = document.createElement("template");

function textOf(html: string): string {
  inert.innerHTML = html;
  return inert.content.textContent.trim();
}

let fading: ReturnType<typeof setTimeout> | undefined;
let lastCaptions: string | undefined;

function show({ phase, title, heard, replyHtml, working }: Face): void {
  const [pill, captions] = [byId("pill"), byId("captions")];
  pill.hidden = false;
  pill.dataset.phase = phase;
  setText(byId("title"), title);
  setText(byId("heard"), heard);
  setText(byId("reply"), textOf(replyHtml));
  byId("warning").hidden = !working;

  // A pill that arrives on a page between turns does not bring the last one along.
  const answering = ["thinking", "speaking", "approval"].includes(phase);
  if (lastCaptions === undefined) captions.hidden = !answering;
  else if (lastCaptions !== heard + replyHtml) captions.hidden = false;
  lastCaptions = heard + replyHtml;
  clearTimeout(fading);
  if (!answering) fading = setTimeout(() => (captions.hidden = true), captionTime);
}

const port = chrome.runtime.connect({ name: pillPort + location.hash.slice(1) });
port.onMessage.addListener(show);
port.onDisconnect.addListener(() => (byId("pill").hidden = true));
