import { gcd } from "../measure/gcd.ts";

/** The coins of one worth: that worth as a whole number, and how many there are to use. */
export interface Coins {
  worth: number;
  count: number;
}

/** Coinages with odd values could make the search long, so it gives up after this many tries. */
export const MOST_TRIES = 100_000;

/** How many of each coin make exactly `amount`, using large coins first. `coins` go from large to small. */
export function makeSum(coins: readonly Coins[], amount: number): number[] | null {
  const counts = coins.map(() => 0);
  // What the coins from each index on come to, and what all their sums are multiples of.
  const reach = [0];
  const grain = [0];
  for (const { worth, count } of coins.toReversed()) {
    reach.unshift(worth * count + (reach[0] ?? 0));
    grain.unshift(gcd(worth, grain[0] ?? 0));
  }
  let tries = MOST_TRIES;
  const search = (index: number, left: number): boolean => {
    const coin = coins[index];
    if (!coin) return left === 0;
    if (left % (grain[index] ?? 1) !== 0) return false;
    const fewest = Math.max(0, Math.ceil((left - (reach[index + 1] ?? 0)) / coin.worth));
    for (
      let count = Math.min(coin.count, Math.floor(left / coin.worth));
      count >= fewest && tries-- > 0;
      count--
    ) {
      counts[index] = count;
      if (search(index + 1, left - count * coin.worth)) return true;
    }
    return false;
  };
  return search(0, amount) ? counts : null;
}

/** How many of each coin cover `amount` with none to spare, or null if all of them fall short. */
export function coverSum(coins: readonly Coins[], amount: number): number[] | null {
  let left = amount;
  const counts = coins.map(({ worth, count }) => {
    const taken = Math.min(count, Math.floor(left / worth));
    left -= taken * worth;
    return taken;
  });
  const broken = left > 0 ? coins.findLastIndex(({ count }, index) => count > (counts[index] ?? 0)) : null;
  if (broken === -1) return null;
  let spare = broken === null ? 0 : (coins[broken]?.worth ?? 0) - left;
  return coins.map(({ worth }, index) => {
    const taken = counts[index] ?? 0;
    if (index === broken) return taken + 1;
    const returned = Math.min(taken, Math.floor(spare / worth));
    spare -= returned * worth;
    return taken - returned;
  });
}

/**
 * The least sum that is no less than `amount`, and that one side can hand over in coins of these worths with no change.
 * Below 0 it is the other side that pays.
 */
export function roundUpToCoins(worths: readonly number[], amount: number): number {
  const smallest = Math.min(...worths);
  // Any sum is one of these and some of the smallest coin. Where that coin divides the others, there is only 0.
  const bases = [0];
  const leastByRemainder = new Map([[0, 0]]);
  for (const base of bases)
    for (const sum of worths.map((worth) => base + worth)) {
      const least = leastByRemainder.get(sum % smallest) ?? Math.abs(amount) + smallest;
      if (sum >= least || bases.length >= MOST_TRIES) continue;
      leastByRemainder.set(sum % smallest, sum);
      bases.push(sum);
    }
  const roundedFrom = (base: number): number => base + Math.ceil((amount - base) / smallest) * smallest;
  const sums =
    amount > 0
      ? bases.map((base) => Math.max(base, roundedFrom(base)))
      : bases.filter((base) => base <= -amount).map((base) => roundedFrom(0 - base));
  return sums.reduce((a, b) => Math.min(a, b));
}
