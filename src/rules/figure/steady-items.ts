import type { FigureItem } from "./item.ts";

type Items = readonly FigureItem[];

/**
 * Items whose holder promises to call `expire` before any of them changes. Until then, what `once` works out from
 * them is kept: one gesture asks for the same tree and the same sums from half a dozen places.
 */
export class SteadyItems {
  static readonly #behind: WeakMap<Items, SteadyItems> = new WeakMap();
  readonly #items: Items;
  readonly #results: Map<unknown, unknown> = new Map();
  #term: { isOver: boolean } = { isOver: false };

  constructor(items: Items) {
    this.#items = items;
  }

  /** The result of `work`, which must depend on nothing but the items and what `key` stands for. It is not to be changed. */
  static once<Result>(items: Items, key: unknown, work: () => Result): Result {
    const steady = SteadyItems.#of(items);
    if (!steady) return work();
    if (!steady.#results.has(key)) steady.#results.set(key, work());
    return steady.#results.get(key) as Result;
  }

  static holds(items: Items): boolean {
    return !!SteadyItems.#of(items);
  }

  /** Makes `items` steady for as long as `base` is. Each must be one of `base`, or a copy that never changes. */
  static following(base: Items, items: Items): Items {
    const leader = SteadyItems.#of(base);
    if (!leader) return items;
    const follower = new SteadyItems(items);
    follower.#term = leader.#term;
    return follower.list();
  }

  static #of(items: Items): SteadyItems | undefined {
    const steady = SteadyItems.#behind.get(items);
    return steady && !steady.#term.isOver && steady.#areJust(items) ? steady : undefined;
  }

  /** Each caller gets a list of its own, since a macro may sort it or add to it. */
  list(): Items {
    const items = this.#items.slice();
    SteadyItems.#behind.set(items, this);
    return items;
  }

  expire(): void {
    this.#term.isOver = true;
    this.#results.clear();
  }

  #areJust(items: Items): boolean {
    return items.length === this.#items.length && this.#items.every((item, index) => item === items[index]);
  }
}
