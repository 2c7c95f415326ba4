import { makeSum, MOST_TRIES } from "../inventory/make-change.ts";
import { gcd } from "../measure/gcd.ts";

/** The coins of one worth, as a whole number, and how many of them each side can hand over. */
export interface Holdings {
  worth: number;
  payer: number;
  payee: number;
}

/** The whole numbers from `least` to `most`, those nearest to `first` first. */
function* outwardFrom(first: number, least: number, most: number): Generator<number> {
  const start = Math.max(least, Math.min(most, first));
  for (let step = 0; least <= most && (start + step <= most || start - step >= least); step++) {
    if (start + step <= most) yield start + step;
    if (step > 0 && start - step >= least) yield start - step;
  }
}

/**
 * How many of each coin the payer hands over, or below 0 gets in change, so that just `amount` passes. Exact money is
 * preferred. `coins` go from large to small, and only the payee's can be endless.
 */
export function findExchange(coins: readonly Holdings[], amount: number): number[] | null {
  const exact = makeSum(
    coins.map(({ worth, payer }) => ({ worth, count: payer })),
    amount,
  );
  if (exact) return exact;
  // For the coins from each index on: the most that they pay, the most that they give back, and their common divisor.
  const rests = [{ pays: 0, returns: 0, grain: 0 }];
  for (const { worth, payer, payee } of coins.toReversed()) {
    const { pays = 0, returns = 0, grain = 0 } = rests[0] ?? {};
    rests.unshift({ pays: pays + worth * payer, returns: returns + worth * payee, grain: gcd(worth, grain) });
  }
  const counts = coins.map(() => 0);
  let tries = MOST_TRIES;
  const search = (index: number, left: number): boolean => {
    const [coin, here, rest] = [coins[index], rests[index], rests[index + 1]];
    if (!coin || !here || !rest) return left === 0;
    if (left % here.grain !== 0) return false;
    const least = Math.max(-coin.payee, Math.ceil((left - rest.pays) / coin.worth));
    const most = Math.min(coin.payer, Math.floor((left + rest.returns) / coin.worth));
    for (const count of outwardFrom(Math.trunc(left / coin.worth), least, most)) {
      if (tries-- <= 0) return false;
      counts[index] = count;
      if (search(index + 1, left - count * coin.worth)) return true;
    }
    return false;
  };
  return search(0, amount) ? counts : null;
}
