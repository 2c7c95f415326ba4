import type { Figure } from "../figure/figure.ts";
import type { FigureItem, ItemSystem } from "../figure/item.ts";
import { SteadyItems } from "../figure/steady-items.ts";
import { hash } from "../hash.ts";
import { stockKey } from "./stock.ts";

function outlineOf(item: FigureItem): string {
  const s = item.system as Partial<ItemSystem> | undefined;
  return `${item._id} ${item.name} ${stockKey(s)} ${s?.place} ${s?.containerId} ${s?.mass} ${s?.capacity} ${s?.opened} ${s?.locked} ${s?.halfDrawn}`;
}

/** Changes when an item comes, goes, moves, opens or changes its stock, but not with the items' order. */
export function fingerprintOf({ items = [] }: Figure): number {
  return SteadyItems.once(items, fingerprintOf, () =>
    items.reduce((total, item) => total + hash(outlineOf(item)), 0),
  );
}

/** Changes when a lock is turned. */
export function locksOf({ items = [] }: Figure): number {
  return SteadyItems.once(items, locksOf, () =>
    items.reduce(
      (total, { _id, system }) =>
        total + ((system as Partial<ItemSystem> | undefined)?.locked ? hash(_id) : 0),
      0,
    ),
  );
}
