import type { GearType, ItemSystem } from "../rules/figure/item.ts";
import type { Details, Reason, Refusal } from "../rules/refusal.ts";

/** Past either of these a list is refused whole. */
export const LIST_LIMITS = { megabytes: 5, rows: 10_000 } as const;

/** An item as Foundry stores it. Its `_id` holds only within its list, where contents name their container by it. */
export interface GearItem {
  _id: string;
  name: string;
  type: GearType;
  img?: string;
  effects?: object[];
  system: Partial<ItemSystem> & { description?: string; attack?: string; damage?: string };
}

/** `reason` is a code, as in a refusal. */
export interface Problem {
  /** Counted from 1, as a spreadsheet or an editor does. Null if the problem is the whole list's. */
  row: number | null;
  /** A row with an error is left out. A warning tells of something that was passed over. */
  severity: "error" | "warning";
  reason: Reason;
  details?: Details;
  /** The header of the cell at fault. */
  column?: string;
}

export interface GearList {
  items: GearItem[];
  problems: Problem[];
}

/** What one row says, before its container is looked up. */
export interface Row {
  row: number;
  name: string;
  type?: GearType;
  container?: string;
  img?: string;
  effects?: object[];
  system: GearItem["system"];
  /** It stays in the list, so that its contents can be told why they are left out. */
  isFaulty?: boolean;
}

export interface Reading {
  rows: Row[];
  problems: Problem[];
}

export function error(row: number | null, { reason, details }: Refusal, column?: string): Problem {
  return { row, severity: "error", reason, ...(details && { details }), ...(column && { column }) };
}

export function warning(row: number, reason: Reason, text: string): Problem {
  return { row, severity: "warning", reason, details: { text: excerpt(text) } };
}

export function excerpt(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/** A sum or a comment, which people leave among the items. */
export function isAside(name: string): boolean {
  return /^(#|\/\/|((grand |sub-? ?)?totals?|sum)( (mass|weight|load))?:?$)/i.test(name);
}
