import { lacks } from "../rules/figure/item-fields.ts";
import { isRecord } from "../rules/is-record.ts";

// A field that has no column of its own goes in one named for its path, such as `system.light.bright`. So a new field
// is exported and imported with no work here.

const PREFIX = "system.";
const DEEPEST = 4;

/** The fields that an item takes along to a list, or to a row that matches it. */
export function portableFields(system: unknown, trait: "exported" | "inherited"): Record<string, unknown> {
  return Object.fromEntries(Object.entries(system ?? {}).filter(([key]) => !lacks(key, trait)));
}

/** The path that a title names. Null for any other title, and for a path that would reach into JavaScript's own objects. */
export function pathOf(title: string): string[] | null {
  if (!title.startsWith(PREFIX) || title.length > 100) return null;
  const path = title.slice(PREFIX.length).split(".");
  const isSound = path.every((key) => /^\w+$/.test(key) && !(key in Object.prototype));
  return isSound && path.length <= DEEPEST && !lacks(path[0] ?? "", "exported") ? path : null;
}

/** A cell holds JSON, or else text as it stands. */
export function valueOfCell(cell: string): unknown {
  // A spreadsheet saves `true` as `TRUE`.
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === "true";
  try {
    return /^["[{\dtfn-]/.test(cell) ? JSON.parse(cell) : cell;
  } catch {
    return cell;
  }
}

/** Blank for data that loops, or is too deep to write. */
export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return "";
  }
}

export function setField(system: Record<string, unknown>, path: readonly string[], value: unknown): void {
  const [key = "", ...rest] = path;
  const inner = isRecord(system[key]) ? system[key] : {};
  if (rest.length > 0) setField(inner, rest, value);
  system[key] = rest.length > 0 ? inner : value;
}

/** The titles and cells that hold one field. */
export function cellsOfField(path: readonly string[], value: unknown): [string, unknown][] {
  const parts = isRecord(value) && path.length < DEEPEST ? Object.entries(value) : [];
  if (parts.length > 0 && parts.every(([key]) => /^\w+$/.test(key)))
    return parts.flatMap(([key, part]) => cellsOfField([...path, key], part));
  const isPlain =
    typeof value === "number" ||
    (typeof value === "string" &&
      /[^-=:+`]/.test(value) &&
      value === value.trim() &&
      valueOfCell(value) === value);
  return [[PREFIX + path.join("."), isPlain ? value : toJson(value)]];
}
