import { FORMULA_KINDS } from "../../data/formulas.ts";
import type { SkillData } from "../../data/item/skill.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import {
  chanceOfCheck,
  type CheckDice,
  MOST_CHECK_DICE,
  USUAL_DICE,
  withDice,
} from "../../rules/combat/check-dice.ts";
import { checkModifier, penaltyOn, withModifier } from "../../rules/combat/checks.ts";
import { scoreModifier } from "../../rules/combat/formulas.ts";
import { ABILITIES, type Ability } from "../../rules/figure/figure.ts";
import { checkWhole } from "../../rules/limits.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import type { FigureActor } from "../actors.ts";
import { type Seen, WRITTEN } from "../seen.ts";
import { figureValues, fillIn, formulasFor, totalOf } from "./formulas.ts";
import { combatRules } from "./rules.ts";
import { turnOf } from "./turn.ts";

export interface Check {
  ability: Ability;
  /** The level of a skill. */
  skill?: number;
  /** AP counts against it. */
  hampered?: boolean;
  /** Above 0 it helps. */
  modifier?: number;
  dice?: number;
  /** Something follows from it at once, so it needs a goal even where the formulas leave checks to the GM. */
  isDecided?: boolean;
}

export interface CheckPlan extends CheckDice {
  modifier: number;
  /** What armor, load and effects take off it. */
  penalty: number;
}

export function checkAbility(ability: Ability): Refusal | null {
  return ABILITIES.includes(ability)
    ? null
    : refuse("unknownAbility", { ability: String(ability), abilities: ABILITIES.join(", ") });
}

/** Under Hex the sheet has three scores, and a skill or a save may name one of the other three. */
const STAND_INS: Readonly<Partial<Record<Ability, Ability>>> = {
  constitution: "strength",
  wisdom: "intelligence",
  charisma: "intelligence",
};

/** The score that is rolled in place of one that the sheet lacks. */
export function shownAbility(ability: Ability): Ability {
  const { abilities } = activeRuleset();
  return [ability, STAND_INS[ability]].find((each) => each && abilities.includes(each)) ?? ability;
}

export function checkOfSkill(actor: FigureActor, { ability, level, hampered }: SkillData): Check {
  const { apOnSkills } = combatRules(turnOf(actor)?.combatant.parent);
  return { ability: shownAbility(ability), skill: level, hampered: hampered || apOnSkills };
}

export function saveOf(ability: Ability): Check {
  return { ability: shownAbility(ability), isDecided: true };
}

/** What a check rolls, and against what. The chance that is shown and the roll both come from this. */
export function planCheck(actor: FigureActor, check: Check, seen: Seen = WRITTEN): Outcome<CheckPlan> {
  const { ability, skill = 0, hampered = false, modifier = 0, dice = USUAL_DICE, isDecided } = check;
  const refusal = checkModifier(modifier) ?? checkWhole(dice, 1, MOST_CHECK_DICE);
  if (refusal) return refusal;
  const { direction, checkRoll, checkTarget } = formulasFor(actor);
  const penalty = penaltyOn(seen.figureOf(actor), seen.derivedOf(actor), ability, hampered);
  const score = actor.system.abilities[ability];
  const values = { ...figureValues(actor, seen), score, scoreMod: scoreModifier(score), skill, penalty };
  const roll = fillIn(checkRoll, FORMULA_KINDS.checkRoll, values);
  if (!roll.ok) return roll;
  const target = checkTarget.trim() ? totalOf(checkTarget, FORMULA_KINDS.checkTarget, values) : null;
  if (target && !target.ok) return target;
  const { retrieval, checks } = activeRuleset();
  const goal = target?.total ?? (isDecided ? checks.usualGoal : null);
  const test = withModifier({ formula: withDice(roll.formula, dice, direction), goal, direction }, modifier);
  return { ok: true, ...test, automatic: retrieval.automaticResults, modifier, penalty };
}

/** Null if it cannot be worked out. */
export function chanceFor(actor: FigureActor, check: Check, seen?: Seen): number | null {
  const plan = planCheck(actor, check, seen);
  return plan.ok ? chanceOfCheck(plan) : null;
}
