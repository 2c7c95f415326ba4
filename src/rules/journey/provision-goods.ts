import type { Need } from "../figure/figure.ts";
import { field, type FigureItem, massOfOne } from "../figure/item.ts";

/** Something that can be bought. `stock` is how many there are, and left out there is no end to them. */
export interface Good {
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

/** What to buy for so many days of a supply: the lightest goods, and of those the cheapest. Null if there are too few. */
export function ordersFor(goods: readonly Good[], supply: Need, days: number): Order[] | null {
  const left = goods.filter(
    ({ item, stock }) => field(item, "supply") === supply && daysInOne(item) > 0 && stock !== 0,
  );
  const orders: Order[] = [];
  for (let lacking = days; lacking > 0;) {
    const needed = ({ item }: Good): number => Math.ceil(lacking / daysInOne(item));
    const mass = (good: Good): number => needed(good) * massOfOne(good.item);
    const price = (good: Good): number => needed(good) * field(good.item, "value");
    const good = left.sort((a, b) => mass(a) - mass(b) || price(a) - price(b)).shift();
    if (!good) return null;
    const quantity = Math.min(needed(good), good.stock ?? Infinity);
    orders.push({ item: good.item, quantity });
    lacking -= quantity * daysInOne(good.item);
  }
  return orders;
}
