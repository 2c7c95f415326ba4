import type { CombatRules } from "../ruleset/types.ts";
import type { Direction } from "./checks.ts";

const THREE_DICE = {
  direction: "under" as Direction,
  checkRoll: "3d6",
  checkTarget: "@score + @skill + @penalty",
  attackRoll: "3d6",
  attackTarget: "@adjDex + @bonus",
  damage: "@weapon",
  unarmed: "1d3",
  damageTaken: "max(0, @damage - @protection)",
  initiative: "1d6 + @adjDex",
};

export type Formulas = typeof THREE_DICE;

/** The formulas that a ruleset can bring. */
export const SHIPPED_FORMULAS: Readonly<Record<CombatRules["formulas"], Readonly<Formulas>>> = {
  threeDice: THREE_DICE,
  d20: {
    ...THREE_DICE,
    direction: "over",
    checkRoll: "1d20 + @scoreMod + @skill + @penalty",
    checkTarget: "",
    attackRoll: "1d20 + @attackMod + @bonus",
    attackTarget: "10 + @target.dexterityMod + @target.protection",
    damageTaken: "@damage",
    initiative: "@dexterity + @wisdomMod + @ap",
  },
};

/**
 * Formulas that make sense only together. A roll of 3d6 must not meet another game's defense, nor armor count both in
 * a defense and against the damage.
 */
const GROUPS: readonly (readonly (keyof Formulas)[])[] = [
  ["direction", "checkRoll", "checkTarget", "attackRoll", "attackTarget", "damageTaken"],
  ["damage"],
  ["unarmed"],
  ["initiative"],
];

/** What a world has to store of its formulas: each group in which any differs from the shipped ones. */
export function ownFormulas(formulas: Formulas, shipped: Formulas): Partial<Formulas> {
  const changed = GROUPS.filter((ids) => ids.some((id) => formulas[id] !== shipped[id]));
  return Object.fromEntries(changed.flat().map((id) => [id, formulas[id]]));
}

/** The least score for each modifier from −3 up. */
const MODIFIER_STEPS: readonly number[] = [4, 6, 8, 10, 12, 15, 18, 21, 25, 30];

/** Barsoom's modifier of a score, from −4 to +6. */
export function scoreModifier(score: number): number {
  return MODIFIER_STEPS.filter((least) => score >= least).length - 4;
}
