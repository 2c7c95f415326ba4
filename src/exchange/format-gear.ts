import Papa from "papaparse";
import { type FigureItem, ITEM_DEFAULTS } from "../rules/figure/item.ts";
import { type Entry, Inventory, locationOf } from "../rules/inventory/inventory.ts";
import { bySort } from "../rules/inventory/order.ts";
import { FORMULA, toPlainText } from "./cells.ts";
import { isMass, type Key, KEYS } from "./columns.ts";
import type { GearItem } from "./list.ts";
import { nameKey, NUMBERED } from "./nesting.ts";

const ALWAYS: readonly Key[] = ["name", "type", "quantity", "mass", "place", "container"];

/** Each container is followed by its contents, in the order of the sheet. */
function inOrder(entries: Iterable<Entry>): Entry[] {
  const sorted = [...entries].sort(bySort);
  return sorted.flatMap((entry) => [entry, ...inOrder(entry.children)]);
}

/** What the contents of each container call it: its name, with a number where that alone would not do. */
function labelContainers(entries: readonly Entry[]): Map<Entry | null, string> {
  const counts = new Map<string, number>();
  const numbered = entries
    .filter(({ item }) => item.type === "container")
    .map((entry) => {
      const { name = "" } = entry.item;
      const number = (counts.get(nameKey(name)) ?? 0) + 1;
      counts.set(nameKey(name), number);
      return { entry, name, number };
    });
  const isClear = (name: string): boolean =>
    counts.get(nameKey(name)) === 1 && !NUMBERED.test(name) && /[^-–—]/.test(name);
  return new Map(
    numbered.map(({ entry, name, number }) => [entry, isClear(name) ? name : `${name} #${number}`]),
  );
}

function valuesOf(entry: Entry, container: string | undefined): Partial<Record<Key, unknown>> {
  const { name, type, img, effects, system } = entry.item as GearItem;
  const html = system?.description ?? "";
  const description = toPlainText(html);
  return {
    ...system,
    name,
    type,
    place: locationOf(entry).place,
    container,
    description,
    descriptionHtml: description ? null : html,
    img,
    effects: effects?.length ? JSON.stringify(effects) : null,
  };
}

/** Writes items as CSV that `parseGear` reads back, and in which a spreadsheet finds no formula. Skills are left out. */
export function formatGear(items: readonly FigureItem[]): string {
  const entries = inOrder(new Inventory({ items }).roots);
  const labels = labelContainers(entries);
  const rows = entries.map((entry) => valuesOf(entry, labels.get(entry.parent)));
  const defaults: Partial<Record<Key, unknown>> = ITEM_DEFAULTS;
  const cellOf = (row: (typeof rows)[number], key: Key): unknown => {
    const value = row[key] ?? "";
    if (value === defaults[key] && !ALWAYS.includes(key)) return "";
    return value === true ? "yes" : value;
  };
  const keys = KEYS.filter((key) => ALWAYS.includes(key) || rows.some((row) => cellOf(row, key) !== ""));
  const headers = keys.map((key) => (isMass(key) ? `${key} (lb)` : key));
  const table = [headers, ...rows.map((row) => keys.map((key) => cellOf(row, key)))];
  // A spreadsheet may split on a tab or a semicolon too, and find a formula after it.
  const quotes = (value: unknown): boolean => /[;\t]/.test(String(value));
  return `${Papa.unparse(table, { escapeFormulae: FORMULA, quotes })}\r\n`;
}
