import { makeSum } from "../inventory/make-change.ts";
import { commonParts } from "../money.ts";

/**
 * An amount as so many of each coin, from large to small. What no coins make is a fraction of the smallest, and nothing
 * is 0 of the smallest.
 */
export function inCoins<Coin extends { value: number }>(
  amount: number,
  denominations: readonly Coin[],
): { coin: Coin; count: number }[] {
  const coins = denominations.toSorted((a, b) => b.value - a.value);
  const parts = commonParts([...coins.map(({ value }) => value), amount]);
  const worths = coins.map(({ value }) => Math.round(value * parts));
  let left = Math.round(amount * parts);
  const largestFirst = worths.map((worth, index) => {
    const count = index === worths.length - 1 ? left / worth : Math.floor(left / worth);
    left -= count * worth;
    return count;
  });
  const endless = worths.map((worth) => ({ worth, count: Infinity }));
  const isWhole = largestFirst.every(Number.isInteger);
  const counts = (!isWhole && makeSum(endless, Math.round(amount * parts))) || largestFirst;
  const all = coins.map((coin, index) => ({ coin, count: counts[index] ?? 0 }));
  return amount > 0 ? all.filter(({ count }) => count > 0) : all.slice(-1);
}
