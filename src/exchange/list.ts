import type { GearType, ItemSystem, ItemType } from "../rules/figure/item.ts";
import type { MassUnit } from "../rules/measure/mass.ts";
import type { Denomination } from "../rules/money.ts";
import type { Details, Reason, Refusal } from "../rules/refusal.ts";
import type { ColumnChoices } from "./layout.ts";

/** Past either of the first two a list is refused whole. Columns past the last are not read. */
export const LIST_LIMITS = { megabytes: 5, rows: 10_000, columns: 200 } as const;

/** An item as Foundry stores it. Its `_id` holds only within its list, where contents name their container by it. */
export interface GearItem {
  _id: string;
  name: string;
  type: ItemType;
  img?: string;
  effects?: object[];
  system: Partial<ItemSystem> & { description?: string };
}

/** `reason` is a code, as in a refusal. */
export interface Problem {
  /** Counted from 1, as a spreadsheet or an editor does. Null if the problem is the whole list's. */
  row: number | null;
  /** A row with an error is left out. A warning tells of something that was passed over, or read in one of two ways. */
  severity: "error" | "warning";
  reason: Reason;
  details?: Details;
  /** The header of the cell at fault. */
  column?: string;
  /** What could not be used, where the rest of the row could. */
  unused?: "cell" | "column";
}

/** Whether a mass or a price is that of one, or of the whole row. */
export type Share = "each" | "total";

/** What the user decided about one row. */
export interface RowChoice {
  share?: Share;
  type?: GearType;
  isLeftOut?: boolean;
}

export interface ParseOptions {
  /** The unit of a mass where neither its cell nor its header names one. */
  unit?: MassUnit;
  /** The coins that prices are in. */
  denominations?: readonly Denomination[];
  columns?: ColumnChoices;
  /** What the user decided, by the `_id` of each row's item. */
  rows?: Readonly<Record<string, RowChoice>>;
  /** Finds the item that lends a row of this name whatever it does not state. */
  match?: (name: string) => GearItem | undefined;
  /** Says what is wrong with a weapon's formula. Only Foundry knows which dice there are. */
  checkFormula?: (key: "damage" | "attack", formula: string) => Refusal | null;
  /** Says what is wrong with an item that has fields from `system.` columns. */
  checkItem?: (item: GearItem) => Refusal | null;
}

/** A row as it was understood, also if it makes no item. */
export interface ListedRow {
  item: GearItem;
  /** Null if the list gives the row no mass, or there is only one of it. */
  share: Share | "unclear" | null;
  /** The name of the known item that filled in what the list does not state. */
  match: string | null;
  /** No known item was looked for, since it states all that an export does. */
  isExact: boolean;
  hasMass: boolean;
  status: "imported" | "leftOut" | "faulty";
}

export interface GearList {
  items: GearItem[];
  problems: Problem[];
  rows: ListedRow[];
  /** A table's columns, each with the key of what it was taken to mean. */
  columns: { title: string; key: string | null }[];
  /** The total that the list itself states, in pounds. */
  statedMass: number | null;
}

/** What one row says, before the user's choices are applied and its container is looked up. */
export interface Row extends Omit<GearItem, "type"> {
  row: number;
  type?: ItemType;
  /** The type that the title of the name column suggests. */
  likelyType?: ItemType;
  container?: string;
  /** The row that this one is indented under. */
  under?: Row;
  /** Plain text for the description. */
  notes: string[];
  share?: Share | "unclear";
  priceShare?: Share;
  /** As in `Darts (10)`: the mass and the price are both for the lot. */
  isBundle?: boolean;
  totalMass?: number;
  /** It states all that an export does, so nothing is read into it. */
  isExact?: boolean;
  /** Its name is in bold, or ends with a colon. */
  isMarked?: boolean;
  isHeading?: boolean;
  /** It has fields from `system.` columns, which no reader has checked. */
  isUnchecked?: boolean;
  match?: GearItem;
  isLeftOut?: boolean;
  problems: Problem[];
}

export interface ListReading extends Pick<GearList, "problems" | "columns"> {
  rows: Row[];
  totals: { row: number; mass: number }[];
}

export function newReading(refusal?: Refusal): ListReading {
  return { rows: [], problems: refusal ? [error(null, refusal)] : [], columns: [], totals: [] };
}

/** `part` tells apart the items that share a line. */
export function newRow(row: number, name: string, part: number = 0): Row {
  const _id = `gearRow${String(part).padStart(2, "0")}${String(row).padStart(7, "0")}`;
  return { _id, row, name, system: {}, notes: [], problems: [] };
}

export function makesItem({ isLeftOut, problems }: Row): boolean {
  return !isLeftOut && !problems.some(({ severity }) => severity === "error");
}

export function error(row: number | null, { reason, details }: Refusal, column?: string): Problem {
  return { row, severity: "error", reason, ...(details && { details }), ...(column && { column }) };
}

export function warning(row: number | null, refusal: Refusal, column?: string): Problem {
  return { ...error(row, refusal, column), severity: "warning" };
}

/** A warning that quotes the list. */
export function remark(row: number, reason: Reason, text: string, more?: Details): Problem {
  return warning(row, { ok: false, reason, details: { text: excerpt(text), ...more } });
}

/** Tells why a cell or a column was not used. */
export function unused(what: "cell" | "column", row: number, refusal: Refusal, column?: string): Problem {
  return { ...warning(row, refusal, column), unused: what };
}

export function excerpt(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}
