import { shareOf, type Spread, spreadOf } from "../combat/formula-odds.ts";
import { finite } from "../figure/figure.ts";

const MOST_DICE = 100;

/** By the number of dice: the total up to which a roll always succeeds, and that from which it always fails. */
const AUTOMATIC: Readonly<Record<number, readonly [number, number]>> = {
  2: [2, 12],
  3: [5, 16],
  4: [8, 20],
};

/** A check has those of a retrieval, and one row more. */
const OF_CHECKS: typeof AUTOMATIC = { ...AUTOMATIC, 5: [11, 24] };

/** Whether the sum of a check's d6s succeeds or fails whatever the target. Null where the target decides. */
export function automaticResult(dice: number, shown: number): boolean | null {
  const [succeeds, fails] = OF_CHECKS[dice] ?? [-Infinity, Infinity];
  return shown <= succeeds || (shown >= fails ? false : null);
}

/** The highest total of some d6s that succeeds against a target. */
export function highestSuccess(dice: number, target: number, automaticResults: boolean): number {
  const [succeeds, fails] = (automaticResults ? AUTOMATIC[dice] : undefined) ?? [-Infinity, Infinity];
  return Math.min(Math.max(Math.floor(target), succeeds), fails - 1);
}

/** By the number of dice. A sheet asks for the same few on every row. */
const spreads: (Spread | null)[] = [];

/** The chance, from 0 to 1, that some d6s succeed against a target. */
export function chanceOf(dice: number, target: number, automaticResults: boolean = false): number {
  if (!Number.isInteger(dice) || dice < 1 || dice > MOST_DICE)
    throw new RangeError(`Dice must be a whole number from 1 to ${MOST_DICE}, not ${dice}.`);
  const highest = highestSuccess(dice, finite(target, "target"), automaticResults);
  const spread = (spreads[dice] ??= spreadOf(`${dice}d6`));
  return (spread && shareOf(spread, (total) => total <= highest)) ?? 0;
}
