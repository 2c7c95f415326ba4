import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";
import type { Units } from "./cells.ts";
import { hasStatBlock } from "./figures/parse-figures.ts";
import { findTables, findUntitledTable } from "./headers.ts";
import type { ColumnChoices } from "./layout.ts";
import {
  error,
  type GearItem,
  type GearList,
  LIST_LIMITS,
  type ListedRow,
  type ListReading,
  makesItem,
  newReading,
  type ParseOptions,
  type Row,
} from "./list.ts";
import { nest } from "./nesting.ts";
import { readPlainList } from "./plain-list.ts";
import { coinsByWord, DEFAULT_DENOMINATIONS } from "./prices.ts";
import { checkTotal, resolveRows } from "./resolve.ts";
import { readTables } from "./table.ts";

const MOST_BYTES = LIST_LIMITS.megabytes * 2 ** 20;

export function checkSize(bytes: number): Refusal | null {
  return bytes > MOST_BYTES ? refuse("listTooLarge", LIST_LIMITS) : null;
}

export function refusedList(refusal: Refusal): GearList {
  return { items: [], problems: [error(null, refusal)], rows: [], columns: [], statedMass: null };
}

export function decodeUtf8(bytes: ArrayBuffer | Uint8Array): Outcome<{ text: string }> {
  try {
    return { ok: true, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    return refuse("notUtf8");
  }
}

function read(text: string, units: Units, choices: ColumnChoices): ListReading {
  const tables = findTables(text);
  if (tables) return readTables(tables, units, choices);
  const list = readPlainList(text, units);
  const weighed = list.rows.filter(({ system }) => "mass" in system || "value" in system);
  if (weighed.length * 2 < list.rows.length && hasStatBlock(text))
    return newReading(refuse("statBlockAsGear"));
  // Lines that are mostly names and bare numbers are a table, of which only the user can say what the numbers are.
  const reasons = list.rows.map(({ problems }) => problems[0]?.reason);
  const bare = reasons.filter((reason) => reason === "bareNumber" || reason === "unclearLine");
  const untitled =
    bare.length * 2 >= reasons.length && bare.includes("bareNumber") && findUntitledTable(text);
  if (!untitled) return list;
  const reading = readTables(untitled, units, choices);
  if (Object.keys(choices).length === 0) reading.problems.push(error(null, refuse("noHeader")));
  return reading;
}

function listed([row, item]: [Row, GearItem]): ListedRow {
  const { mass, quantity = 1 } = row.system;
  return {
    item,
    share: mass && quantity > 1 && !row.isExact ? (row.share ?? "each") : null,
    match: row.match?.name ?? null,
    isExact: !!row.isExact,
    hasMass: mass !== undefined || item.type === "skill",
    status: makesItem(row) ? "imported" : row.isLeftOut ? "leftOut" : "faulty",
  };
}

/** Reads a table with a header (CSV, TSV, a spreadsheet's cells) or a plain list with one item a line. */
export function parseGear(text: string, options: ParseOptions = {}): GearList {
  if (typeof text !== "string") return refusedList(refuse("notText"));
  const tooLarge = checkSize(text.length) ?? checkSize(new TextEncoder().encode(text).length);
  if (tooLarge) return refusedList(tooLarge);
  // The garbage that appears when text in another encoding is read as UTF-8.
  if (text.includes("\0") || text.includes("\uFFFD")) return refusedList(refuse("notUtf8"));
  const lines = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const { unit = "lb", denominations = DEFAULT_DENOMINATIONS, columns = {} } = options;
  const reading = read(lines, { unit, coins: coinsByWord(denominations) }, columns);
  resolveRows(reading, options);
  const rows = [...nest(reading.rows, options)].map(listed);
  const items = rows.filter(({ status }) => status === "imported").map(({ item }) => item);
  const statedMass = checkTotal(reading, items);
  const problems = [...reading.problems, ...reading.rows.flatMap((row) => row.problems)];
  problems.sort((a, b) => (a.row ?? 0) - (b.row ?? 0));
  return { items, problems, rows, columns: reading.columns, statedMass };
}
