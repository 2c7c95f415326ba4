import { SHOP_DEFAULTS, type ShopTerms } from "../figure/figure.ts";
import { field, isUnidentified } from "../figure/item.ts";
import { findBarrier, findEntry } from "../inventory/access.ts";
import type { Draft } from "../inventory/draft.ts";
import { ancestorsOf, type Entry, type Inventory, isLocked, named } from "../inventory/inventory.ts";
import { roundUpToCoins } from "../inventory/make-change.ts";
import type { TradeLine, TradeOperation } from "../inventory/operations.ts";
import { roundsIn } from "../inventory/rounds.ts";
import { checkPortion, checkQuantity } from "../inventory/stacks.ts";
import { isLit } from "../light/burning.ts";
import { coinageOf } from "../money.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import { ceiling, type Ratio, sum, times, toNumber } from "./ratio.ts";
import { inPlainView, priceOf } from "./worth.ts";

/** A line of a trade that has been checked. */
export interface PricedLine extends Pick<TradeLine, "destination"> {
  entry: Entry;
  quantity: number;
  price: Ratio;
}

export interface Quote {
  bought: PricedLine[];
  sold: PricedLine[];
  /** What the buyer pays, in whole coins. Below 0, the shop pays. */
  balance: number;
}

/**
 * Null for a holder that is no shop. An endless one never buys for more than it sells, since buying and selling back
 * would then make money without end.
 */
export function termsOf({ isStash, figure }: Pick<Inventory, "isStash" | "figure">): ShopTerms | null {
  const stored = isStash ? figure.system?.shop : null;
  if (!stored) return null;
  const terms = { ...SHOP_DEFAULTS, ...stored };
  return terms.endless ? { ...terms, buysAt: Math.min(terms.buysAt, terms.sellsAt) } : terms;
}

/**
 * Why a thing has no price. An unidentified one has none until the GM gives it a value, and must not pass for nothing,
 * in a container or a weapon either. What is left of a burning one is known only once it is put out. A shop that would
 * be `buying` a lock cannot know what it gets.
 */
export function checkPriced(entry: Entry, buying: boolean = false): Refusal | null {
  if (isLit(entry.item)) return refuse("stillBurning", named(entry));
  const members = inPlainView(entry);
  const lock = buying && members.find(({ item }) => isLocked(item));
  if (lock) return refuse("lockedNotBought", named(lock));
  const isUnknown = members
    .flatMap(({ item }) => [item, roundsIn(item) ?? item])
    .some((item) => isUnidentified(item) && field(item, "value") === 0);
  return isUnknown ? refuse("noPrice", named(entry)) : null;
}

/** Lines that name one stack are added up. A line is left out if it goes along anyway, inside another line's container. */
function priceLines(
  draft: Draft,
  lines: readonly TradeLine[],
  terms: ShopTerms,
  buying: boolean,
): Outcome<{ lines: PricedLine[] }> {
  const [rate, isEndless] = buying ? [terms.buysAt, false] : [terms.sellsAt, terms.endless];
  const wanted = new Map<Entry, Omit<PricedLine, "price">>();
  for (const { itemId, quantity = 1, destination } of lines) {
    const found = checkQuantity(quantity, 1) ?? findEntry(draft, itemId);
    if (!found.ok) return found;
    const { entry } = found;
    wanted.set(entry, { entry, destination, quantity: quantity + (wanted.get(entry)?.quantity ?? 0) });
  }
  const priced: PricedLine[] = [];
  for (const line of wanted.values()) {
    const { entry, quantity } = line;
    const refusal =
      findBarrier(entry, [draft]) ??
      (isEndless ? checkQuantity(quantity, 1) : checkPortion(entry, quantity)) ??
      checkPriced(entry, buying);
    if (refusal) return refusal;
    if (isEndless || !ancestorsOf(entry).some((outer) => wanted.has(outer)))
      priced.push({ ...line, price: priceOf(entry, quantity, rate) });
  }
  return { ok: true, lines: priced };
}

/** Prices a trade, whether or not it can be paid for and carried. The balance is rounded once, in the shop's favor. */
export function quoteTrade(
  buyer: Draft,
  shop: Draft,
  { buy = [], sell = [], mint = [] }: Pick<TradeOperation, "buy" | "sell" | "mint">,
): Outcome<Quote> {
  const terms = termsOf(shop);
  if (!terms) return refuse("notAShop", { name: shop.figure.name ?? "" });
  if (buyer === shop) return refuse("tradeWithSelf");
  const bought = priceLines(shop, buy, terms, false);
  if (!bought.ok) return bought;
  const sold = priceLines(buyer, sell, terms, true);
  if (!sold.ok) return sold;
  const exact = sum([
    ...bought.lines.map(({ price }) => price),
    ...sold.lines.map(({ price }) => times(price, -1)),
  ]);
  const { parts, worths } = coinageOf(mint);
  const balance =
    worths.length > 0 ? roundUpToCoins(worths, ceiling(times(exact, parts))) / parts : toNumber(exact);
  return { ok: true, bought: bought.lines, sold: sold.lines, balance };
}
