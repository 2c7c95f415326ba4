import type { Derived } from "../figure/derive.ts";
import { type Ability, type Figure, scoreOf } from "../figure/figure.ts";
import { field, isInUse, isNatural, quantityOf, storedPlace } from "../figure/item.ts";
import { checkWhole } from "../limits.ts";
import type { Refusal } from "../refusal.ts";

export const DIRECTIONS = ["under", "over"] as const;
/** Whether a check succeeds on a total up to its target, or on one that reaches it. */
export type Direction = (typeof DIRECTIONS)[number];

const MOST_MODIFIER = 1000;

export function checkModifier(modifier: number): Refusal | null {
  return checkWhole(modifier, -MOST_MODIFIER, MOST_MODIFIER);
}

export function succeeds(total: number, target: number, direction: Direction): boolean {
  return direction === "under" ? total <= target : total >= target;
}

/** A roll, and what it must come to. */
export interface DiceTest {
  /** With numbers in place of its names. */
  formula: string;
  /** Null where the GM judges the roll. */
  goal: number | null;
  direction: Direction;
}

/** Names that became 0 or a number below it leave `1d20 + 0 + -1`, which reads better as `1d20 - 1`. */
function tidied(formula: string): string {
  return formula.replace(/ \+ -(?=\d)/g, " - ").replace(/ \+ 0(?= [+-] |$)/g, "");
}

/**
 * A test after its modifiers. One above 0 always helps: it raises a goal to roll under, or a roll that must reach one.
 * @param opposition a modifier that is the other side's doing, and so moves the goal wherever there is one
 */
export function withModifier(
  { formula, goal, direction }: DiceTest,
  modifier: number,
  opposition = 0,
): DiceTest {
  const sign = direction === "under" ? -1 : 1;
  const onGoal = goal === null ? 0 : opposition + (direction === "under" ? modifier : 0);
  const onRoll = sign * (modifier + opposition - onGoal);
  return {
    formula: tidied(onRoll ? `${formula} + ${onRoll}` : formula),
    goal: goal === null ? null : goal - sign * onGoal,
    direction,
  };
}

/** What armor and load take off a check. Dexterity becomes adjDX; any other ability suffers AP only if `hampered`. */
export function penaltyOn(figure: Figure, derived: Derived, ability: Ability, hampered: boolean): number {
  if (ability === "dexterity") return derived.adjDex - scoreOf(figure, ability);
  return hampered ? derived.armorPenalty : 0;
}

/** That of natural armor, of the armor that is worn and of the shields that are in hand. */
export function protectionOf({ items = [] }: Figure, withoutShields: boolean = false): number {
  return items
    .filter((item) => item.type === "armor")
    .filter((item) => isNatural(item) || (quantityOf(item) > 0 && isInUse(item, storedPlace(item))))
    .filter((item) => !withoutShields || isNatural(item) || !field(item, "shield"))
    .reduce((sum, item) => sum + field(item, "protection"), 0);
}
