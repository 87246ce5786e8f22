/** The numbers on one tab, counted across its frames. They outlive the command that showed them. */

import type { PageMessage } from "../../page/api";
import type { Offer } from "../../page/numbers";
import type { Numbering, Pickable, Reach } from "../../protocol.gen";
import { queue } from "../../shared/queue";
import { host, onHostLost } from "../host";
import { docsIn, eraseIn, inEach, isCoveredAt } from "./reach";
import { ask, type Doc } from "./script";

const maxNumbers = 1000;

const nothing: Pickable = {
  ref: "",
  kind: "control",
  labels: [],
  address: "",
  inView: false,
  disabled: false,
};

interface Showing {
  reach: Reach;
  /** Every control in view is numbered, and not just some to choose from. */
  followsView: boolean;
  docs: Map<string, Doc>;
  holders: Map<number, Doc>;
}

const inTurn = queue();
let showing: Showing | undefined;
let changed = Promise.withResolvers<void>();

export function serveNumbers(): void {
  host.handle("numbers.show", (numbering) => inTurn(() => show(numbering)));
  host.handle("numbers.look", ({ number }) => inTurn(() => lookUp(number)));
  host.handle("numbers.await", async ({ number }, signal) => {
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    while (count() === number && !signal.aborted) await Promise.race([changed.promise, aborted]);
    return count();
  });
  chrome.runtime.onMessage.addListener((message: PageMessage, { tab }) => {
    if ("viewChanged" in message && hasNumbers(tab?.id)) void followView(false);
  });
  chrome.webNavigation.onCommitted.addListener(({ tabId, frameId }) => frameId === 0 && hideIn(tabId));
  // Many pages rewrite their address as they scroll, which is no navigation.
  chrome.webNavigation.onHistoryStateUpdated.addListener(({ tabId, frameId, url }) => {
    const [top] = showing?.docs.values() ?? [];
    if (frameId === 0 && top && new URL(url).pathname !== new URL(top.url).pathname) hideIn(tabId);
  });
  chrome.tabs.onRemoved.addListener(hideIn);
  chrome.tabs.onActivated.addListener(({ tabId }) => hasNumbers(tabId) || void hideNumbers());
  onHostLost(hideNumbers);
}

export function hasNumbers(tabId: number | undefined): boolean {
  return showing !== undefined && showing.reach.tab === tabId;
}

export function hideNumbers(): Promise<void> {
  return inTurn(hide);
}

/** Numbers the controls that have come into view. With release, those that left it give their numbers up. */
export function followView(release: boolean): Promise<void> {
  const renumber = async () => {
    if (showing?.followsView) await deal(showing, (doc) => ask(doc, "offerInView", release));
  };
  return inTurn(renumber).catch(hideNumbers);
}

function hideIn(tabId: number): void {
  if (hasNumbers(tabId)) void hideNumbers();
}

/** Returns one more than the highest number. */
function count(): number {
  return Math.max(-1, ...(showing?.holders.keys() ?? [])) + 1;
}

function announce(): void {
  changed.resolve();
  changed = Promise.withResolvers();
}

async function show({ reach, choices, dropdown }: Numbering): Promise<number> {
  await hide();
  const next: Showing = { reach, followsView: !choices && !dropdown, docs: new Map(), holders: new Map() };
  showing = next;
  try {
    await deal(next, (doc) => {
      if (choices) return ask(doc, "offerChoices", choices, !choices[0]?.inView);
      return dropdown ? ask(doc, "offerOptions", dropdown) : ask(doc, "offerInView", false);
    });
    return count();
  } finally {
    if (count() === 0) await hide();
  }
}

/** Gives the lowest free numbers to what each document offers. */
async function deal({ reach, docs, holders }: Showing, offerOf: (doc: Doc) => Promise<Offer>): Promise<void> {
  const offers = await inEach(await docsIn(reach), async (doc) => {
    if (!docs.has(doc.documentId)) docs.set(doc.documentId, doc);
    const offer = await offerOf(doc);
    return (await isCoveredAt(doc, offer.point)) ? { ...offer, count: 0 } : offer;
  });
  for (const [number, holder] of holders) {
    const offer = offers.find(({ doc }) => doc.documentId === holder.documentId);
    if (offer && !offer.value.kept.includes(number)) holders.delete(number);
  }
  const free = Array.from({ length: maxNumbers }, (_, n) => n).filter((n) => !holders.has(n));
  const dealt = new Map(offers.map(({ doc, value }) => [doc, free.splice(0, value.count)]));
  for (const [doc, numbers] of dealt) for (const number of numbers) holders.set(number, doc);
  await inEach([...dealt.keys()], (doc) => ask(doc, "giveNumbers", dealt.get(doc) ?? []));
  announce();
}

async function lookUp(number: number): Promise<Pickable> {
  const doc = showing?.holders.get(number);
  const choice = doc && (await ask(doc, "numbered", number));
  return choice ?? nothing;
}

async function hide(): Promise<void> {
  const docs = [...(showing?.docs.values() ?? [])];
  showing = undefined;
  announce();
  await eraseIn(docs, "clearNumbers");
}
