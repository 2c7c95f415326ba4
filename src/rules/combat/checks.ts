import type { Derived } from "../figure/derive.ts";
import { type Ability, type Figure, scoreOf } from "../figure/figure.ts";
import { field, isInUse, quantityOf, storedPlace } from "../figure/item.ts";
import { type Refusal, refuse } from "../refusal.ts";

export const DIRECTIONS = ["under", "over"] as const;
/** Whether a check succeeds on a total up to its target, or on one that reaches it. */
export type Direction = (typeof DIRECTIONS)[number];

const MOST_MODIFIER = 1000;

export function checkModifier(modifier: number): Refusal | null {
  return Number.isInteger(modifier) && Math.abs(modifier) <= MOST_MODIFIER
    ? null
    : refuse("badCount", { value: String(modifier), least: -MOST_MODIFIER, most: MOST_MODIFIER });
}

export function succeeds(total: number, target: number, direction: Direction): boolean {
  return direction === "under" ? total <= target : total >= target;
}

/** What armor and load take off a check. Dexterity becomes adjDX; any other ability suffers AP only if `hampered`. */
export function penaltyOn(figure: Figure, derived: Derived, ability: Ability, hampered: boolean): number {
  if (ability === "dexterity") return derived.adjDex - scoreOf(figure, ability);
  return hampered ? derived.armorPenalty : 0;
}

/** That of the armor that is worn and the shields that are in hand. */
export function protectionOf({ items = [] }: Figure): number {
  return items
    .filter((item) => item.type === "armor")
    .filter((item) => quantityOf(item) > 0 && isInUse(item, storedPlace(item)))
    .reduce((sum, item) => sum + field(item, "protection"), 0);
}
