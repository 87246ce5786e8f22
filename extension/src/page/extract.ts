/** Finds a page's tables, and its repeated items such as cards and search results. */

import type { Link, Table } from "../protocol.gen";
import { withoutSecrets } from "./fields";
import { resolve } from "./refs";
import { addressOf, givenName, isField, nameOf, scriptedMethod } from "./roles";
import { gridOf, isDataTable, shownParts } from "./tables";
import { isInline, visibleText } from "./text";
import { childrenOf, parentOf } from "./tree";
import { showsText } from "./visibility";

const minItems = 3;
const maxLists = 3;
const maxFields = 20; // of an item; what has more is a section of the page
const maxField = 500; // characters

/** With a ref, returns the nearest rows: those in its element, else those that it is among. */
export function extract(ref: string): Table[] {
  if (!ref) return rowsIn(document.body ?? document.documentElement);
  for (let at: Element | null = resolve(ref).element; at; at = parentOf(at)) {
    const found = rowsIn(at.closest("table, [role=table], [role=grid]") ?? at);
    if (found.length > 0) return found;
  }
  return [];
}

function rowsIn(root: Element): Table[] {
  const tables: Table[] = [];
  const lists: Table[] = [];
  const visit = (element: Element): void => {
    if (isField(element)) return;
    if (isDataTable(element)) {
      tables.push(gridOf(element));
      return;
    }
    const children = shownParts(element, (part) => !part.matches("slot"));
    for (const alike of Map.groupBy(children, kindOf).values()) {
      const list = alike.length >= minItems ? listOf(alike) : undefined;
      if (list) lists.push({ ...list, name: givenName(element) });
      else for (const child of alike) if (!child.matches("nav, footer, [role=navigation]")) visit(child);
    }
  };
  visit(root);
  const size = (list: Table) => list.rows.length * list.header.length;
  return [
    ...tables.filter(({ rows }) => rows.length > 0),
    ...lists.sort((a, b) => size(b) - size(a)).slice(0, maxLists),
  ];
}

function kindOf(element: Element): string {
  return element.localName === "li" ? "li" : `${element.localName}.${element.classList[0] ?? ""}`;
}

/** Lines the items' texts up by where each lies in its item, so that a missing one leaves a gap. */
function listOf(items: Element[]): Table | undefined {
  const links: Link[] = [];
  const records: Map<string, string>[] = [];
  for (const item of items) {
    const record = fieldsOf(item);
    if (!record) return undefined;
    if (record.size === 0) continue;
    records.push(record);
    const [link] = item.matches("a[href]") ? [item] : shownParts(item, (part) => part.matches("a[href]"));
    const url = link ? addressOf(link) : "";
    if (!link || !/^https?:/.test(url)) continue;
    record.set("url", withoutSecrets(url));
    links.push({ url, name: nameOf(link), method: scriptedMethod(link) });
  }
  const columns = [...new Set(records.flatMap((record) => [...record.keys()]))];
  const filled = records.reduce((sum, record) => sum + record.size, 0);
  const isProse = items[0]?.localName === "p";
  const isAlike = columns.length <= maxFields && filled > (records.length * columns.length) / 2;
  if (
    records.length < minItems ||
    !isAlike ||
    isProse ||
    (columns.length < 2 && items[0]?.localName !== "li")
  )
    return undefined;
  return {
    url: "",
    name: "",
    header: columns.map((column) => column.replace(/^\w*\.(?=[^#])|\.(?=#|$)/g, "")),
    rows: records.map((record) => columns.map((column) => record.get(column) ?? "")),
    links,
  };
}

/** Returns an item's texts by name, or undefined if it is too large to be an item. */
function fieldsOf(item: Element): Map<string, string> | undefined {
  const fields = new Map<string, string>();
  const visit = (element: Element): boolean => {
    if (isField(element)) return true;
    if (isDataTable(element) || fields.size > maxFields) return false;
    const style = getComputedStyle(element);
    const parts = shownParts(element, () => true);
    const writes = (node: Node) =>
      node instanceof Text && node.data.trim() !== "" && showsText(style, element);
    const hasText = [...childrenOf(element)].some(writes);
    if (
      !hasText &&
      !(element.matches("h1, h2, h3, h4, p") && parts.every((p) => isInline(getComputedStyle(p))))
    )
      return parts.every(visit);
    const kind = element === item ? "text" : kindOf(element);
    let name = kind;
    for (let n = 2; fields.has(name); n++) name = `${kind}#${n}`;
    const text = visibleText(element, maxField);
    if (text) fields.set(name, text);
    return true;
  };
  return visit(item) ? fields : undefined;
}
