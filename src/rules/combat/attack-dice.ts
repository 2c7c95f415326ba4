import type { CombatRules } from "../ruleset/types.ts";
import { type DiceTest, type Direction, succeeds } from "./checks.ts";
import { shareOf, spreadOf, withoutFlavor } from "./formula-odds.ts";

export interface AttackDice extends DiceTest {
  /** Null where the ruleset has none. */
  automatic: CombatRules["automaticHits"];
}

export interface AttackResult {
  /** Null where the GM judges the roll. */
  success: boolean | null;
  /** Whether the dice alone decided it, against what the total says. */
  isAutomatic: boolean;
  /** What the damage is multiplied by. */
  multiplier: number;
  /** What becomes of the weapon. */
  fumble: "drops" | "breaks" | null;
}

/** Any term with dice, also one whose count or faces are in brackets. */
const ANY_DICE = /(?<![a-z])d[\d(%a-z]/gi;
const SIX_SIDED = /(?<![\w).])(\d+)d6(?![\w!<>=])/i;
const TWENTY_SIDED = /(?<![a-z])d20(?!\d)/gi;

/** How many dice a formula rolls, if they are all plain six-sided ones in one term. */
export function sixSidedIn(formula: string): number | null {
  const bare = withoutFlavor(formula);
  const count = bare.match(ANY_DICE)?.length === 1 && SIX_SIDED.exec(bare)?.[1];
  return count ? Number(count) : null;
}

/** The formula with more six-sided dice, which count against the attacker whichever way the roll is read. */
export function withExtraDice(formula: string, count: number, direction: Direction): string {
  if (count === 0) return formula;
  if (direction === "over") return `${formula} - ${count}d6`;
  const own = sixSidedIn(formula);
  return own && formula.startsWith(`${own}d6`)
    ? formula.replace(SIX_SIDED, `${own + count}d6`)
    : `${formula} + ${count}d6`;
}

/** The formula with another die in place of each d20. */
export function withDie(formula: string, faces: number): string {
  return formula.replace(TWENTY_SIDED, `d${faces}`);
}

/** The dice that automatic results are read from. They are made for 3d6 or 4d6 rolled under, and fit nothing else. */
function automaticDice({ formula, direction, automatic }: AttackDice): 3 | 4 | null {
  const count = automatic && direction === "under" ? sixSidedIn(formula) : null;
  return count === 3 || count === 4 ? count : null;
}

/** @param shown the sum of the dice alone */
export function attackResultOf(dice: AttackDice, total: number, shown: number): AttackResult {
  const { goal, direction, automatic } = dice;
  const byTotal = goal === null ? null : succeeds(total, goal, direction);
  const plain = { success: byTotal, isAutomatic: false, multiplier: 1, fumble: null };
  const count = automaticDice(dice);
  if (!automatic || !count || byTotal === null) return plain;
  const missesFrom = count === 3 ? automatic.missesFrom : automatic.fourDiceMissFrom;
  const hitsUpTo = count === 3 ? automatic.hitsUpTo : automatic.fourDiceHitUpTo;
  const success = shown <= hitsUpTo || (shown < missesFrom && byTotal);
  const decided = { ...plain, success, isAutomatic: success !== byTotal };
  if (count === 4) return decided;
  if (success)
    return {
      ...decided,
      multiplier: shown <= automatic.triplesUpTo ? 3 : shown <= automatic.doublesUpTo ? 2 : 1,
    };
  if (shown >= automatic.breaksFrom) return { ...decided, fumble: "breaks" };
  return shown >= automatic.dropsFrom ? { ...decided, fumble: "drops" } : decided;
}

/** The exact chance, from 0 to 1, that a roll passes a test. `shown` is the sum of its dice, if `sixSidedIn` finds them. */
export function chanceThat(
  formula: string,
  passes: (total: number, shown: number) => boolean,
): number | null {
  const [spread, count] = [spreadOf(formula), sixSidedIn(formula)];
  if (!spread || !count) return spread && shareOf(spread, (total) => passes(total, 0));
  // The dice are one term, so their sum decides the total.
  const totalWith = (shown: number): number =>
    spreadOf(withoutFlavor(formula).replace(SIX_SIDED, String(shown)))
      ?.keys()
      .next().value ?? NaN;
  const sums = spreadOf(`${count}d6`);
  return sums && shareOf(sums, (shown) => passes(totalWith(shown), shown));
}

/** The chance that `attackResultOf` is a hit. Null if it cannot be worked out. */
export function chanceToHit(dice: AttackDice): number | null {
  return dice.goal === null
    ? null
    : chanceThat(dice.formula, (total, shown) => !!attackResultOf(dice, total, shown).success);
}
