import { ITEM_DEFAULTS, type ItemSystem } from "../figure/item.ts";

/**
 * The fields that say how much there is of a thing. A write that got one of them wrong would lose or double goods, so
 * they are written, checked and put back together.
 */
export const STOCK_FIELDS = ["quantity", "uses", "loaded", "litAt", "burnt"] as const;

export type Stock = Partial<Pick<ItemSystem, (typeof STOCK_FIELDS)[number]>>;

export function changesStock(changes: object): boolean {
  return STOCK_FIELDS.some((key) => key in changes);
}

/** The stock in an item's `system`, or in a change to it. */
export function stockIn(system: Stock): Stock {
  return Object.fromEntries(
    STOCK_FIELDS.flatMap((key) => (system[key] === undefined ? [] : [[key, system[key]]])),
  );
}

function asText(value: unknown): string {
  return typeof value === "object" && value
    ? JSON.stringify(value, Object.keys(value).sort())
    : String(value);
}

/** Equal for equal stocks, with fields left out at their defaults. Empty for an item that is not there. */
export function stockKey(stock: Stock | undefined): string {
  return stock ? STOCK_FIELDS.map((key) => asText(stock[key] ?? ITEM_DEFAULTS[key])).join() : "";
}

/** Whether a change leaves fewer items, uses or rounds than there were. */
export function isLoss(before: Stock, after: Stock): boolean {
  const counts = ({ quantity = 0, uses, loaded }: Stock): number[] => [
    quantity,
    uses?.value ?? 0,
    loaded?.quantity ?? 0,
  ];
  const left = counts(after);
  return counts(before).some((count, index) => count > (left[index] ?? 0));
}

/** Takes a change back from an item as it is `now`. Somebody may have edited it since, so only each gain or loss is reversed. */
export function withoutChange(now: Partial<ItemSystem>, before: Stock, after: Stock): Stock {
  const reversed = (count: (stock: Stock) => number | undefined, most: number): number => {
    const gain = (count(after) ?? 0) - (count(before) ?? 0);
    return Math.max(0, Math.min(most, (count(now) ?? 0) - gain));
  };
  const stock: Stock = { ...before, quantity: reversed(({ quantity }) => quantity, Infinity) };
  if ("uses" in before)
    stock.uses = now.uses ? { ...now.uses, value: reversed(({ uses }) => uses?.value, now.uses.max) } : null;
  if ("loaded" in before) {
    const rounds = now.loaded ?? before.loaded;
    const quantity = reversed(({ loaded }) => loaded?.quantity, now.magazine?.max ?? 0);
    stock.loaded = rounds && quantity > 0 ? { ...rounds, quantity } : null;
  }
  return stock;
}
