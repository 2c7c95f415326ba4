import type { Figure } from "../figure/figure.ts";
import { field, isUnidentified, quantityOf } from "../figure/item.ts";
import { Inventory, isAvailable } from "../inventory/inventory.ts";
import { usesLeft } from "../inventory/uses.ts";
import { isLit, secondsEach, secondsLeft } from "./burning.ts";

/** How long some figures have light from what they carry, burning one thing at a time. Fuel goes into their thriftiest lantern. */
export function secondsOfLight(figures: readonly Figure[], now: number): number {
  const items = figures
    .flatMap((figure) => [...new Inventory(figure).entries.values()])
    .filter((entry) => quantityOf(entry.item) > 0 && isAvailable(entry))
    .map(({ item }) => item)
    // That an unidentified thing can shine is a secret until it does.
    .filter((item) => !isUnidentified(item) || isLit(item));
  const lanterns = items.filter(
    (item) => field(item, "light") && field(item, "supply") === "fuel" && field(item, "uses")?.refillable,
  );
  const eachUse = Math.max(0, ...lanterns.map(secondsEach));
  return items.reduce((sum, item) => {
    if (field(item, "light")) return sum + secondsLeft(item, now) * quantityOf(item);
    return field(item, "supply") === "fuel" && usesLeft(item) > 0 ? sum + usesLeft(item) * eachUse : sum;
  }, 0);
}
