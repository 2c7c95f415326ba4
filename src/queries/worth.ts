import { type Entry, isLockedAway, subtreeOf } from "../rules/inventory/inventory.ts";
import { worthOfItems } from "../rules/trade/worth.ts";

/** What a user knows some stacks to be worth, with their contents. Only an owner knows what is locked away. */
export function knownWorth(entries: readonly Entry[], isOwner: boolean): number {
  const known = entries.flatMap(subtreeOf).filter((entry) => isOwner || !isLockedAway(entry));
  return worthOfItems(known.map(({ item }) => item));
}
