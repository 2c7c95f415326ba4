import { automaticResult } from "../retrieval/odds.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { chanceThat, sixSidedIn, withExtraDice } from "./attack-dice.ts";
import { type DiceTest, type Direction, succeeds } from "./checks.ts";

export const USUAL_DICE = 3;
export const MOST_CHECK_DICE = 10;

export interface CheckDice extends DiceTest {
  /** Whether extreme rolls succeed or fail whatever the goal. */
  automatic: boolean;
}

/** A check's formula with other than the usual three dice. Each one more counts against the roller, and each one fewer helps. */
export function withDice(formula: string, dice: number, direction: Direction): string {
  const extra = dice - USUAL_DICE;
  const own = direction === "under" && /^\d+d6/.test(formula) ? (sixSidedIn(formula) ?? 0) : 0;
  if (extra >= 0 || own + extra > 0) return withExtraDice(formula, extra, direction);
  return `${formula} ${direction === "under" ? "-" : "+"} ${-extra}d6`;
}

/**
 * Null where the GM judges the roll.
 * @param shown the sum of the dice alone
 */
export function checkResultOf(check: CheckDice, total: number, shown: number): boolean | null {
  const { formula, goal, direction, automatic } = check;
  if (goal === null) return null;
  const dice = automatic && direction === "under" && sixSidedIn(formula);
  return (dice ? automaticResult(dice, shown) : null) ?? succeeds(total, goal, direction);
}

/** The exact chance, from 0 to 1, that `checkResultOf` is a success. Null if it cannot be worked out. */
export function chanceOfCheck(check: CheckDice): number | null {
  return check.goal === null
    ? null
    : chanceThat(check.formula, (total, shown) => !!checkResultOf(check, total, shown));
}

export function damageAfterSave(damage: number, { savedDamage }: Ruleset["checks"]): number {
  return Math.floor(damage * savedDamage);
}
