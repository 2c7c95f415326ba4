import { field, type FigureItem, quantityOf } from "../figure/item.ts";
import { getOrAdd } from "../get-or-add.ts";
import { coinsOf, isSpendable, partsIn, plainFirst, purseTotal, refusePayment } from "../inventory/coins.ts";
import type { Draft } from "../inventory/draft.ts";
import { ancestorsOf, type Entry } from "../inventory/inventory.ts";
import type { TradeOperation } from "../inventory/operations.ts";
import { commonParts, isSameValue } from "../money.ts";
import { sumOf } from "../party/sums.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { findExchange } from "./exchange.ts";
import { type PricedLine, type Quote, termsOf } from "./quote.ts";

/** So many of a stack. */
export interface CoinsOfStack {
  entry: Entry;
  quantity: number;
}

/** The coins that settle a trade. */
export interface Settlement {
  paid: CoinsOfStack[];
  /** From the shop's till. */
  received: CoinsOfStack[];
  /** From an endless shop, which has no till. */
  minted: { coin: FigureItem; quantity: number }[];
}

/** The coins that a holder can pay with: those that are at hand, not marked `keep`, and not among the goods. */
function freeCoins(draft: Draft, goods: readonly PricedLine[], mint: readonly FigureItem[]): CoinsOfStack[] {
  const traded = new Map(goods.map(({ entry, quantity }) => [entry, quantity]));
  return plainFirst(coinsOf(draft).filter(isSpendable), mint)
    .filter((entry) => !ancestorsOf(entry).some((outer) => traded.has(outer)))
    .map((entry) => ({ entry, quantity: quantityOf(entry.item) - (traded.get(entry) ?? 0) }));
}

function countOf(portions: readonly CoinsOfStack[]): number {
  return sumOf(portions, ({ quantity }) => quantity);
}

function firstOf(portions: readonly CoinsOfStack[], count: number): CoinsOfStack[] {
  let left = count;
  return portions.flatMap(({ entry, quantity: have }) => {
    const quantity = Math.min(left, have);
    left -= quantity;
    return quantity > 0 ? { entry, quantity } : [];
  });
}

/** Chooses the coins that pass each way, before any goods have moved. */
export function settle(
  buyer: Draft,
  shop: Draft,
  { bought, sold, balance }: Quote,
  { mint = [], notForChange = [] }: TradeOperation,
): Outcome<Settlement> {
  const isEndless = termsOf(shop)?.endless;
  const isDenomination = ({ entry: { id, item } }: CoinsOfStack): boolean =>
    !notForChange.includes(id) &&
    mint.some((coin) => isSameValue(field(coin, "value"), field(item, "value")));
  const purse = freeCoins(buyer, sold, mint);
  const till = isEndless ? [] : freeCoins(shop, bought, mint).filter(isDenomination);
  const values = [...mint, ...purse.map(({ entry }) => entry.item)].map((coin) => field(coin, "value"));
  const parts = commonParts([...values, balance]);
  const amount = Math.round(balance * parts);
  if (!Number.isSafeInteger(amount)) return refuse("badAmount", { amount: String(balance) });

  const kinds = new Map<number, { purse: CoinsOfStack[]; till: CoinsOfStack[]; minted?: FigureItem }>();
  const kindOf = (coin: FigureItem): NonNullable<ReturnType<typeof kinds.get>> =>
    getOrAdd(kinds, partsIn(coin, parts), { purse: [], till: [] });
  for (const portion of purse) kindOf(portion.entry.item).purse.push(portion);
  for (const portion of till) kindOf(portion.entry.item).till.push(portion);
  if (isEndless) for (const coin of mint) kindOf(coin).minted = coin;
  const sorted = [...kinds].filter(([worth]) => worth > 0).sort(([a], [b]) => b - a);
  const holdings = sorted.map(([worth, kind]) => ({
    worth,
    payer: countOf(kind.purse),
    payee: kind.minted ? Infinity : countOf(kind.till),
  }));

  const totalOf = (side: "payer" | "payee"): number =>
    holdings.reduce((total, each) => total + each.worth * each[side], 0);
  const name = shop.figure.name ?? "";
  if (totalOf("payer") < amount) {
    const isKept = !coinsOf(buyer).every(isSpendable) && purseTotal(buyer) >= balance;
    return refusePayment(balance, totalOf("payer") / parts, isKept);
  }
  if (totalOf("payee") < -amount) return refuse("tillShort", { name, money: -balance });
  const counts = findExchange(holdings, amount);
  if (!counts) return refuse("tillHasNoChange", { name, money: Math.abs(balance) });

  const settlement: Settlement = { paid: [], received: [], minted: [] };
  for (const [index, [, kind]] of sorted.entries()) {
    const count = counts[index] ?? 0;
    if (count >= 0) settlement.paid.push(...firstOf(kind.purse, count));
    else if (kind.minted) settlement.minted.push({ coin: kind.minted, quantity: -count });
    else settlement.received.push(...firstOf(kind.till, -count));
  }
  return { ok: true, ...settlement };
}
