/** Learns which elements have handlers that only the page's own world can see. */

/** The DOM events by which this world asks, and the page's answers on each element. */
export const scanEvents = { ask: "voiceagent-scan", answer: "voiceagent-listens" };

/** The page can lie here, but only to make an element that it shows a control, as any page may. */
export function listeningElements(): Set<EventTarget | undefined> {
  const found = new Set<EventTarget | undefined>();
  const note = (event: Event) => found.add(event.composedPath()[0]);
  addEventListener(scanEvents.answer, note, true);
  dispatchEvent(new Event(scanEvents.ask));
  removeEventListener(scanEvents.answer, note, true);
  return found;
}

/** Runs in the page's own world, so it can use nothing from this file. It changes nothing there. */
export function answerScans({ ask, answer }: typeof scanEvents): void {
  type Bag = Record<string | symbol, unknown>;
  type JQuery = { _data?: (of: Node, key: string) => Record<string, { selector?: string }[]> | undefined };
  const pressing =
    /^(on|__on|__|\$\$)?(click|dblclick|doubleclick|contextmenu|mousedown|mouseup|pointerdown)/i;
  const presses = (name: unknown) => typeof name === "string" && pressing.test(name);
  const hasHandler = (bag: unknown) =>
    Object.entries(bag ?? {}).some(([name, value]) => value && presses(name));

  const listens = (element: HTMLElement & Bag): boolean => {
    const keys = Reflect.ownKeys(element);
    // React gives its root an onclick that does nothing.
    if (keys.some((key) => String(key).startsWith("__reactContainer"))) return false;
    if (element.onclick || element.onmousedown || element.ondblclick || element.oncontextmenu) return true;
    return keys.some((key) => {
      if (key === "__on") return (element[key] as Bag[]).some(({ type }) => presses(type)); // d3
      if (/^__react(Props|EventHandlers)|_vei\)?$/.test(String(key))) return hasHandler(element[key]); // Vue
      return presses(key); // early d3, Svelte, Solid
    });
  };

  const jQueryTargets = (node: Element | Document): Node[] => {
    const { jQuery, $ } = window as { jQuery?: JQuery; $?: JQuery };
    const events = (jQuery ?? $)?._data?.(node, "events") ?? {};
    return Object.entries(events).flatMap(([type, handlers]) =>
      (presses(type) ? handlers : []).flatMap(({ selector }): Node[] => {
        if (!selector) return [node];
        try {
          return [...node.querySelectorAll(selector.replace(/^\s*>/, ":scope >"))];
        } catch {
          return []; // a selector that only jQuery knows
        }
      }),
    );
  };

  const tell = (node: Node) => node.dispatchEvent(new Event(answer, { composed: true }));
  const scan = (root: Document | ShadowRoot): void => {
    for (const element of root.querySelectorAll<HTMLElement & Bag>("*")) {
      if (listens(element)) tell(element);
      if (Object.keys(element).some((key) => key.startsWith("jQuery"))) jQueryTargets(element).forEach(tell);
      if (element.shadowRoot) scan(element.shadowRoot);
    }
  };
  addEventListener(ask, () => {
    scan(document);
    jQueryTargets(document).forEach(tell);
  });
}
