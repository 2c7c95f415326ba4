import type { FigureItem } from "./item.ts";

type Items = readonly FigureItem[];

/**
 * Items whose holder promises to call `expire` before any of them changes. Until then, what `once` works out from
 * them is kept: one gesture asks for the same tree and the same sums from half a dozen places.
 */
export class SteadyItems {
  static readonly #behind: WeakMap<Items, SteadyItems> = new WeakMap();
  readonly #items: Items;
  #results: Map<unknown, unknown> | null = new Map();

  constructor(items: Items) {
    this.#items = items;
  }

  /** The result of `work`, which must depend on nothing but the items and what `key` stands for. It is not to be changed. */
  static once<Result>(items: Items, key: unknown, work: () => Result): Result {
    const steady = SteadyItems.#behind.get(items);
    const results = steady && steady.#areJust(items) && steady.#results;
    if (!results) return work();
    if (!results.has(key)) results.set(key, work());
    return results.get(key) as Result;
  }

  /** Each caller gets a list of its own, since a macro may sort it or add to it. */
  list(): Items {
    const items = this.#items.slice();
    SteadyItems.#behind.set(items, this);
    return items;
  }

  expire(): void {
    this.#results = null;
  }

  #areJust(items: Items): boolean {
    return items.length === this.#items.length && this.#items.every((item, index) => item === items[index]);
  }
}
