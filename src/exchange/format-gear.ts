import Papa from "papaparse";
import { isInitial } from "../rules/figure/item-fields.ts";
import { type FigureItem, ITEM_DEFAULTS } from "../rules/figure/item.ts";
import { getOrAdd } from "../rules/get-or-add.ts";
import { type Entry, Inventory, locationOf, named } from "../rules/inventory/inventory.ts";
import { bySort } from "../rules/inventory/order.ts";
import { FORMULA, toPlainText } from "./cells.ts";
import { columnOf, isMass, type Key, KEYS } from "./columns.ts";
import { cellsOfField, portableFields, toJson } from "./fields.ts";
import type { GearItem } from "./list.ts";
import { nameKey, NUMBERED } from "./nesting.ts";

const ALWAYS: readonly Key[] = ["name", "type", "quantity", "mass", "place", "container"];

/** Each container is followed by its contents, in the order of the sheet. A loop, since broken data can nest to any depth. */
function inOrder(entries: Iterable<Entry>): Entry[] {
  const ordered: Entry[] = [];
  const waiting = [...entries].sort(bySort).reverse();
  for (let entry = waiting.pop(); entry; entry = waiting.pop()) {
    ordered.push(entry);
    for (const child of [...entry.children].sort(bySort).reverse()) waiting.push(child);
  }
  return ordered;
}

/** What the contents of each container call it: its name, with a number where that alone would not do. */
function labelContainers(entries: readonly Entry[]): Map<Entry | null, string> {
  const namesakes = new Map<string, Entry[]>();
  for (const entry of entries.filter(({ item }) => item.type === "container"))
    getOrAdd(namesakes, nameKey(named(entry).name), []).push(entry);
  const labelOf = (entry: Entry, index: number, { length }: Entry[]): [Entry, string] => {
    const { name } = named(entry);
    return [
      entry,
      length === 1 && !NUMBERED.test(name) && /[^-–—]/.test(name) ? name : `${name} #${index + 1}`,
    ];
  };
  return new Map([...namesakes.values()].flatMap((containers) => containers.map(labelOf)));
}

function isKey(name: string): name is Key {
  return (KEYS as string[]).includes(name);
}

/** Whether a value comes back the same from the column of its name. A blank cell comes back as the default. */
function fitsColumn(key: Key, value: unknown): boolean {
  if (!columnOf(key).isText) return typeof value !== "object";
  return typeof value === "string" && value !== "" && value === value.trim();
}

/** An item's cells, by the key of their column or the path of their field. */
function cellsOf(entry: Entry, container: string | undefined): Map<string, unknown> {
  const { name, type, img, effects, system } = entry.item as GearItem;
  const { description: html, ...fields } = portableFields(system, "exported");
  const description = typeof html === "string" ? toPlainText(html) : null;
  const { mass, quantity } = ITEM_DEFAULTS;
  const cells = new Map<string, unknown>(Object.entries({ name, type, container, description, img }));
  if (type !== "skill")
    cells.set("mass", mass).set("quantity", quantity).set("place", locationOf(entry).place);
  if (!description && typeof html === "string") cells.set("descriptionHtml", html);
  if (effects?.length) cells.set("effects", toJson(effects));
  for (const [key, value] of Object.entries(fields)) {
    // A reader looks for the damage, even if it is the usual one.
    if (value === undefined || (isInitial(key, value) && key !== "damage")) continue;
    if (isKey(key) && fitsColumn(key, value)) cells.set(key, value === true ? "yes" : value);
    else for (const [title, cell] of cellsOfField([key], value)) cells.set(title, cell);
  }
  return cells;
}

/** Writes items as CSV that `parseGear` reads back, and in which a spreadsheet finds no formula. */
export function formatGear(items: readonly FigureItem[]): string {
  const { roots, naturals } = new Inventory({ items });
  const entries = inOrder([...roots, ...naturals.values()]);
  const labels = labelContainers(entries);
  const rows = entries.map((entry) => cellsOf(entry, labels.get(entry.parent)));
  const used = new Set<string>(ALWAYS);
  for (const cells of rows) for (const [key, cell] of cells) if ((cell ?? "") !== "") used.add(key);
  const keys = [...KEYS.filter((key) => used.has(key)), ...[...used].filter((key) => !isKey(key))];
  const headers = keys.map((key) => (isKey(key) && isMass(key) ? `${key} (lb)` : key));
  const table = [headers, ...rows.map((cells) => keys.map((key) => cells.get(key) ?? ""))];
  // A spreadsheet may split on a tab or a semicolon too, and find a formula after it.
  const quotes = (value: unknown): boolean => /[;\t]/.test(String(value));
  return `${Papa.unparse(table, { escapeFormulae: FORMULA, quotes })}\r\n`;
}
