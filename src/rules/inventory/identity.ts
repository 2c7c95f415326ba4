import { type FigureItem, ITEM_DEFAULTS, type ItemSystem, plainItem, withFields } from "../figure/item.ts";
import { STOCK_FIELDS } from "./stock.ts";

/** Fields that say where and how many, not what. Stacks may differ in them and still merge. */
const CIRCUMSTANCES: ReadonlySet<string> = new Set<keyof ItemSystem | "derived">([
  "derived",
  "quantity",
  "place",
  "containerId",
  "concealment",
  "keep",
  "ground",
  "droppedFrom",
  "drawnFrom",
  "arrival",
  "halfDrawn",
  "uncovered",
]);

/** Whether changing these fields can make an item another thing. */
export function changesIdentity(changes: Partial<ItemSystem>): boolean {
  return Object.keys(changes).some((key) => !CIRCUMSTANCES.has(key));
}

/** An item's `system` without the fields that say where and how many. */
export function withoutCircumstances(system: object): object {
  return Object.fromEntries(Object.entries(system).filter(([key]) => !CIRCUMSTANCES.has(key)));
}

/** The keys of an object and of all the objects inside it. */
function keysIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...keysIn(inner)]);
}

/** Equal for two stacks of the same thing, which lose nothing by merging. */
export function identityOf({ type, name, signature, system }: FigureItem): string {
  const values: Record<string, unknown> = { ...ITEM_DEFAULTS, ...system };
  const keys = Object.keys(values).filter((key) => !CIRCUMSTANCES.has(key));
  // A list of keys makes the JSON come out in one order, but it also drops every key that it leaves out, at any depth.
  const listed = keys.sort().map((key) => [key, values[key]]);
  const innerKeys = keys.flatMap((key) => keysIn(values[key])).sort();
  return JSON.stringify([type, name, signature, listed], innerKeys);
}

/** Equal for things that differ at most in what is left in them, such as a full waterskin and an empty one. */
export function kindOf(item: FigureItem): string {
  const unused = Object.fromEntries(STOCK_FIELDS.map((key) => [key, ITEM_DEFAULTS[key]]));
  return identityOf(withFields(plainItem(item), unused));
}
