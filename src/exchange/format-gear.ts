import Papa from "papaparse";
import { type FigureItem } from "../rules/figure/item.ts";
import { type Entry, Inventory, locationOf } from "../rules/inventory/inventory.ts";
import { bySort } from "../rules/inventory/order.ts";
import { FORMULA, toPlainText } from "./cells.ts";
import { columnOf, isMass, type Key, KEYS } from "./columns.ts";
import { cellsOfField, FIELD_DEFAULTS, portableFields, toJson } from "./fields.ts";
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
  const counts = new Map<string, number>();
  const numbered = entries
    .filter(({ item }) => item.type === "container")
    .map((entry) => {
      const name = String(entry.item.name ?? "");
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
  const { description: html, ...fields } = portableFields(system);
  const description = typeof html === "string" ? toPlainText(html) : null;
  const { mass, quantity } = FIELD_DEFAULTS;
  const cells = new Map<string, unknown>(
    Object.entries({
      name,
      type,
      mass,
      quantity,
      place: locationOf(entry).place,
      container,
      description,
      descriptionHtml: description || typeof html !== "string" ? null : html,
      img,
      effects: effects?.length ? toJson(effects) : null,
    }),
  );
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined || value === FIELD_DEFAULTS[key]) continue;
    if (isKey(key) && fitsColumn(key, value)) cells.set(key, value === true ? "yes" : value);
    else for (const [title, cell] of cellsOfField([key], value)) cells.set(title, cell);
  }
  return cells;
}

/** Writes items as CSV that `parseGear` reads back, and in which a spreadsheet finds no formula. Skills are left out. */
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
