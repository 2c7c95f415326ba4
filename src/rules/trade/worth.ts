import { field, type FigureItem, quantityOf } from "../figure/item.ts";
import { type Entry, isLocked, subtreeOf } from "../inventory/inventory.ts";
import { roundsIn } from "../inventory/rounds.ts";
import { secondsEach } from "../light/burning.ts";
import { type Ratio, ratioOf, sum, times, toNumber } from "./ratio.ts";

/** One of a stack, with its loaded rounds but without a container's contents. What gets used up is worth its share. */
function worthOfOne(item: FigureItem): Ratio {
  const [value, uses] = [ratioOf(field(item, "value")), field(item, "uses")];
  const { value: left, max } = uses ?? { value: 1, max: 1 };
  const share = (left - field(item, "burnt") / secondsEach(item)) / max;
  const own = uses?.refillable ? value : times(value, Math.max(0, Math.min(1, share)));
  const rounds = roundsIn(item);
  return rounds ? sum([own, times(ratioOf(field(rounds, "value")), quantityOf(rounds))]) : own;
}

/** The same as a number. The planners ask it of whole hoards, so plain goods skip the fractions. */
export function worthOfEach(item: FigureItem): number {
  const isPlain = !field(item, "uses") && !field(item, "burnt") && !roundsIn(item);
  return isPlain ? field(item, "value") : toNumber(worthOfOne(item));
}

/** The exact worth of some stacks. It counts a container's contents only if they are listed too. */
export function worthOfItems(items: readonly FigureItem[]): number {
  return toNumber(sum(items.map((item) => times(worthOfOne(item), quantityOf(item)))));
}

/** The stack and what is in it, less what is behind a lock. */
export function inPlainView(entry: Entry): Entry[] {
  const members = [entry];
  for (const { item, children } of members)
    if (!isLocked(item)) for (const child of children) members.push(child);
  return members;
}

/** What so many of a stack cost at a rate, with what can be seen in them. Coins count at face value at any rate. */
export function priceOf(
  entry: Entry,
  quantity: number,
  rate: number,
  members: readonly Entry[] = inPlainView(entry),
): Ratio {
  const prices = members.map((member) => {
    const { item } = member;
    const worth = times(worthOfOne(item), member === entry ? 1 : quantityOf(item));
    return item.type === "coin" ? worth : times(worth, rate);
  });
  return times(sum(prices), quantity);
}

/** The worth of a stack, or of so many of it, with all that is inside. */
export function worthOfStack(entry: Entry, quantity: number = quantityOf(entry.item)): number {
  return toNumber(priceOf(entry, quantity, 1, subtreeOf(entry)));
}
