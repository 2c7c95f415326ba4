import type { Need } from "../figure/figure.ts";
import { field, type FigureItem, massOfOne } from "../figure/item.ts";
import { exceeds } from "../measure/ticks.ts";

/** Something that can be bought. `stock` is how many there are, and left out there is no end to them. */
export interface Ware {
  item: FigureItem;
  stock?: number;
}

/** So many of one good. */
export interface Order {
  item: FigureItem;
  quantity: number;
}

export function daysInOne(item: FigureItem): number {
  return field(item, "uses")?.value ?? 1;
}

/** What a purchase weighs and costs. */
interface Outlay {
  mass: number;
  price: number;
}

/** A shop with many sizes of pack can have too many mixes to try. After this many, the best so far is taken. */
const MOST_MIXES = 2000;

function isLess(a: Outlay, b: Outlay): boolean {
  return exceeds(b.mass, a.mass) || (!exceeds(a.mass, b.mass) && exceeds(b.price, a.price));
}

/** An outlay with so many days of a good added. */
function withDays({ mass, price }: Outlay, item: FigureItem, days: number): Outlay {
  const count = days / daysInOne(item);
  return { mass: mass + count * massOfOne(item), price: price + count * field(item, "value") };
}

const NOTHING: Outlay = { mass: 0, price: 0 };

/** What to buy for so many days of a supply: the lightest mix of goods, and of those the cheapest. Null if there are too few. */
export function ordersFor(goods: readonly Ware[], supply: Need, days: number): Order[] | null {
  const offered = goods
    .filter(({ item, stock }) => field(item, "supply") === supply && daysInOne(item) > 0 && stock !== 0)
    .map((good) => ({ ...good, daily: withDays(NOTHING, good.item, 1) }))
    .sort(({ daily: a }, { daily: b }) => a.mass - b.mass || a.price - b.price);
  let best: { outlay: Outlay; orders: Order[] } | undefined;
  let tried = 0;
  /** Tries each quantity of one good, the most first. False if fewer of the goods before it cannot help either. */
  const mix = (index: number, lacking: number, outlay: Outlay, orders: Order[]): boolean => {
    if (lacking <= 0) {
      if (!best || isLess(outlay, best.outlay)) best = { outlay, orders };
      return true;
    }
    const { item, stock = Infinity } = offered[index] ?? {};
    // No later good is lighter for a day's worth, so nothing beats making up the rest with this one.
    if (!item || (best && (++tried > MOST_MIXES || !isLess(withDays(outlay, item, lacking), best.outlay))))
      return false;
    const each = daysInOne(item);
    for (let quantity = Math.min(stock, Math.ceil(lacking / each)); quantity >= 0; quantity--) {
      const more = quantity > 0 ? [...orders, { item, quantity }] : orders;
      if (!mix(index + 1, lacking - quantity * each, withDays(outlay, item, quantity * each), more)) break;
    }
    return !!best;
  };
  mix(0, days, NOTHING, []);
  return best?.orders ?? null;
}
