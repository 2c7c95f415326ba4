import { ITEM_DEFAULTS, type ItemSystem } from "../figure/item.ts";
import { fieldsWith, type FieldWith } from "../figure/item-fields.ts";

/** The fields that say how much there is of a thing. */
export const STOCK_FIELDS: readonly (keyof Stock)[] = fieldsWith("stock");

export type Stock = Partial<Pick<ItemSystem, FieldWith<"stock">>>;

export function changesStock(changes: object): boolean {
  return STOCK_FIELDS.some((key) => key in changes);
}

/** The stock in an item's `system`, or in a change to it. */
export function stockIn(system: Stock): Stock {
  return Object.fromEntries(
    STOCK_FIELDS.flatMap((key) => (system[key] === undefined ? [] : [[key, system[key]]])),
  );
}

function asText(value: unknown): string {
  return typeof value === "object" && value
    ? JSON.stringify(value, Object.keys(value).sort())
    : String(value);
}

/** Equal for equal stocks, with fields left out at their defaults. Empty for an item that is not there. */
export function stockKey(stock: Stock | undefined): string {
  return stock ? STOCK_FIELDS.map((key) => asText(stock[key] ?? ITEM_DEFAULTS[key])).join() : "";
}
