import { floorSafely } from "../measure/ticks.ts";
import { sumOf } from "../party/sums.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { ratioOf, times, toNumber } from "./ratio.ts";

/** What one member can spend, and what its own cart comes to. */
export interface Account {
  has: number;
  owes: number;
}

/** Money that passes between members, who are named by their indexes. */
export interface Contribution {
  from: number;
  to: number;
  amount: number;
}

/**
 * Who makes up what the members lack for their carts: whoever has most left after paying for its own, and then the next.
 * Every amount is a whole number of the `smallest` coin.
 */
export function coverShortfalls(
  accounts: readonly Account[],
  smallest: number,
): Outcome<{ contributions: Contribution[] }> {
  const moneyOf = (coins: number): number => toNumber(times(ratioOf(smallest), coins));
  const left = accounts.map(({ has, owes }) => floorSafely(has / smallest) - Math.round(owes / smallest));
  const lacking = -sumOf(left, (coins) => coins);
  if (lacking > 0) return refuse("partyCannotPay", { money: moneyOf(lacking) });
  const contributions: Contribution[] = [];
  for (const [to, balance] of left.entries())
    for (let lack = -balance; lack > 0;) {
      const most = Math.max(...left);
      const [from, coins] = [left.indexOf(most), Math.min(lack, most)];
      contributions.push({ from, to, amount: moneyOf(coins) });
      left[from] = most - coins;
      lack -= coins;
    }
  return { ok: true, contributions };
}
