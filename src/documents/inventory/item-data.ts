import type { FigureItem } from "../../rules/figure/item.ts";

/** An item's stored data, of which the rules know only a part. */
export interface ItemData extends FigureItem {
  img?: string | null;
  effects?: readonly object[];
  flags?: object;
}

/** What sets an item apart beyond its name and `system`, less the bookkeeping that differs between equal copies. */
export function likenessOf({ img, effects = [], flags = {} }: Omit<ItemData, keyof FigureItem>): string {
  const essentials = effects.map((effect) => ({ ...effect, _id: 0, _stats: 0, origin: 0, sort: 0 }));
  return JSON.stringify([img, essentials, flags]);
}

export function withLikeness(data: ItemData): ItemData {
  return { ...data, likeness: likenessOf(data) };
}

/** The stored data behind an item that the rules were given: a copy if it is a document. */
export function dataOf(item: FigureItem): ItemData {
  return item instanceof Item ? (item.toObject() as unknown as ItemData) : item;
}
