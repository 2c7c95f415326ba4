import { type FigureItem, ITEM_DEFAULTS, type ItemSystem } from "../figure/item.ts";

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

/** Equal for two stacks of the same thing, which lose nothing by merging. */
export function identityOf({ type, name, signature, system }: FigureItem): string {
  const values: Record<string, unknown> = { ...ITEM_DEFAULTS, ...system };
  const keys = Object.keys(values).filter((key) => !CIRCUMSTANCES.has(key));
  return JSON.stringify([type, name, signature, values], keys.sort());
}
