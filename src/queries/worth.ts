import { Inventory } from "../rules/inventory/inventory.ts";
import { worthOfItems } from "../rules/trade/worth.ts";
import { visibleAmong } from "./inventory/secrets.ts";

/** What the stacks of an inventory are worth, as far as this user can see into them. */
export function knownWorth({ entries }: Inventory): number {
  return worthOfItems(visibleAmong(Array.from(entries.values(), ({ item }) => item)));
}
