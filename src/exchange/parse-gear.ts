import type { MassUnit } from "../rules/measure/mass.ts";
import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";
import { error, type GearList, LIST_LIMITS } from "./list.ts";
import { nest } from "./nesting.ts";
import { readPlainList } from "./plain-list.ts";
import { findHeader } from "./records.ts";
import { readTable } from "./table.ts";

export interface ParseOptions {
  /** The unit of a mass where neither its cell nor its header names one. */
  unit?: MassUnit;
}

const MOST_BYTES = LIST_LIMITS.megabytes * 2 ** 20;

export function checkSize(bytes: number): Refusal | null {
  return bytes > MOST_BYTES ? refuse("listTooLarge", LIST_LIMITS) : null;
}

export function refusedList(refusal: Refusal): GearList {
  return { items: [], problems: [error(null, refusal)] };
}

export function decodeUtf8(bytes: ArrayBuffer | Uint8Array): Outcome<{ text: string }> {
  try {
    return { ok: true, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    return refuse("notUtf8");
  }
}

/** Reads a table with a header (CSV, TSV, a spreadsheet's cells) or a plain list with one item a line. */
export function parseGear(text: string, { unit = "lb" }: ParseOptions = {}): GearList {
  if (typeof text !== "string") return refusedList(refuse("notText"));
  const tooLarge = checkSize(text.length) ?? checkSize(new TextEncoder().encode(text).length);
  if (tooLarge) return refusedList(tooLarge);
  // The garbage that appears when text in another encoding is read as UTF-8.
  if (text.includes("\0") || text.includes("\uFFFD")) return refusedList(refuse("notUtf8"));
  const lines = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const header = findHeader(lines);
  return nest(header ? readTable(lines, header, unit) : readPlainList(lines));
}
