import type { Figure } from "../figure/figure.ts";
import type { FigureItem, ItemSystem } from "../figure/item.ts";
import { fieldsWith } from "../figure/item-fields.ts";
import { SteadyItems } from "../figure/steady-items.ts";
import { hash } from "../hash.ts";
import { stockKey } from "./stock.ts";

const WATCHED = fieldsWith("watched");

function outlineOf(item: FigureItem): string {
  const system = item.system as Partial<ItemSystem> | undefined;
  return WATCHED.reduce(
    (text, key) => `${text} ${system?.[key]}`,
    `${item._id} ${item.name} ${stockKey(system)}`,
  );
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
