import { field, type Supply } from "../figure/item.ts";
import type { Draft } from "./draft.ts";
import { type Entry, type Inventory, isAvailable } from "./inventory.ts";
import type { PlanContext } from "./operations.ts";
import { isBegun, takeUses, usesLeft } from "./uses.ts";

// Food, water and fodder are counted in days: one use, or one item that has no uses, is one day for one figure.

/** What was taken from one stack. */
export interface Taken {
  itemId: string;
  name: string;
  days: number;
}

function isOnOffer(entry: Entry, { isStash }: Inventory): boolean {
  const goesWithContents = entry.children.size > 0 && !field(entry.item, "uses")?.refillable;
  return !field(entry.item, "keep") && !goesWithContents && isAvailable(entry, isStash);
}

/** The stacks that a figure may draw a supply from, begun ones first, and of those the emptiest. */
export function stacksOf(inventory: Inventory, supply: Exclude<Supply, "">): Entry[] {
  const rank = ({ item }: Entry): number =>
    isBegun(item) ? (field(item, "uses")?.value ?? 0) : Number.MAX_SAFE_INTEGER;
  const stacks = [...inventory.supplies].filter(
    (entry) =>
      field(entry.item, "supply") === supply && usesLeft(entry.item) > 0 && isOnOffer(entry, inventory),
  );
  return stacks.sort((a, b) => rank(a) - rank(b));
}

/** The days of a supply that a figure can draw on: not what is marked `keep`, locked away, on the ground or stored. */
export function daysOf(inventory: Inventory, supply: Exclude<Supply, "">): number {
  return stacksOf(inventory, supply).reduce((sum, { item }) => sum + usesLeft(item), 0);
}

/**
 * Takes some days of a supply from a figure, as far as it has them. `short` is how many it lacked.
 * `pile` is its stacks, the next one last. It is kept current, so a journey need not sort them again each day.
 */
export function takeSupply(
  context: PlanContext,
  draft: Draft,
  supply: Exclude<Supply, "">,
  days: number,
  pile: Entry[] = stacksOf(draft, supply).reverse(),
): { taken: Taken[]; short: number } {
  const taken: Taken[] = [];
  let short = days;
  for (let entry = pile.at(-1); entry && short > 0; entry = pile.at(-1)) {
    const count = draft.entries.has(entry.id) ? Math.min(short, usesLeft(entry.item)) : 0;
    if (count === 0) {
      pile.pop();
      continue;
    }
    taken.push({ itemId: entry.id, name: entry.item.name ?? "", days: count });
    const begun = takeUses({ context, draft, entry }, count);
    if (begun && begun !== entry) pile.push(begun);
    short -= count;
  }
  return { taken, short };
}
