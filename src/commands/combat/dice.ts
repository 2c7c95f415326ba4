import type { Card } from "../../chat/card.ts";
import { checkFormula, FORMULA_KINDS, type FormulaId, type FormulaKind } from "../../data/formulas.ts";
import { t } from "../../i18n.ts";
import { type FigureActor, isPrepared } from "../../queries/actors.ts";
import { describeModifiers, describeNeed } from "../../queries/combat/attack-labels.ts";
import type { Attack } from "../../queries/combat/attack.ts";
import { type Check, planCheck } from "../../queries/combat/check.ts";
import { baseValues, figureValues, formulasFor } from "../../queries/combat/formulas.ts";
import { type AttackResult, attackResultOf } from "../../rules/combat/attack-dice.ts";
import { checkResultOf } from "../../rules/combat/check-dice.ts";
import { succeeds } from "../../rules/combat/checks.ts";
import { sumOf } from "../../rules/party/sums.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

type Values = Record<string, number | string>;
export type Thrown = Outcome<{ roll: Roll.Implementation; total: number }>;

/**
 * The stored fields, for macros and inline rolls, and the short names that formulas use. Foundry also asks for these
 * as it applies effects, before the load is known.
 */
export function getRollData(actor: Actor.Implementation): Record<string, unknown> {
  const values = actor.isFigure() && (isPrepared(actor) ? figureValues(actor) : baseValues(actor));
  return { ...(actor.system as object), ...values };
}

async function throwDice(formula: string, values: Values = {}): Promise<Thrown> {
  try {
    const roll = await new Roll(formula, values).evaluate();
    if (Number.isFinite(roll.total)) return { ok: true, roll, total: roll.total };
  } catch (error) {
    console.warn(error);
  }
  return refuse("formulaInvalid", { formula });
}

/** A formula can also come from a weapon or an import, so each is checked again as it is rolled. */
export async function evaluate(
  actor: FigureActor,
  formula: string,
  kind: FormulaKind,
  values: Values = {},
): Promise<Thrown> {
  return checkFormula(formula, kind) ?? throwDice(formula, { ...figureValues(actor), ...values });
}

/** For the roll of an unidentified thing: its total, as a roll that shows no dice. */
export async function withoutDice(thrown: Thrown): Promise<Thrown> {
  return thrown.ok ? throwDice(String(thrown.total)) : thrown;
}

export function evaluateSetting(actor: FigureActor, id: FormulaId, values?: Values): Promise<Thrown> {
  return evaluate(actor, formulasFor(actor)[id], FORMULA_KINDS[id], values);
}

/** `note` has what the dice alone decided. */
type Test = Required<Pick<Card, "terms" | "roll" | "success">> & Pick<Card, "note">;

/** The sum of a roll's dice, without what its formula adds. */
function shownBy({ dice }: Roll.Implementation): number {
  return sumOf(dice, ({ total }) => total ?? 0);
}

/** Works out a check and throws its dice, for a card. It changes nothing. */
export async function throwCheck(
  actor: FigureActor,
  check: Check,
): Promise<Outcome<Test & { total: number }>> {
  const plan = planCheck(actor, check);
  if (!plan.ok) return plan;
  const rolled = await throwDice(plan.formula);
  if (!rolled.ok) return rolled;
  const [{ goal, direction, modifier, penalty }, { roll, total }] = [plan, rolled];
  const ofPenalty = penalty ? t("Card.penalty", { penalty }) : "";
  if (goal === null) return { ...rolled, terms: "", success: null, note: ofPenalty };
  const terms = t(`Card.${direction}${modifier ? "Modified" : ""}`, { target: goal, modifier });
  const success = checkResultOf(plan, total, shownBy(roll));
  const isAutomatic = success !== succeeds(total, goal, direction);
  const ofDice = isAutomatic && t(success ? "Attack.result.succeeds" : "Attack.result.fails");
  return { ...rolled, terms, success, note: [ofDice, ofPenalty].filter(Boolean).join(" ") };
}

interface AttackRoll extends Test {
  /** What the damage is multiplied by. */
  multiplier: number;
  /** Whether the weapon falls to the ground. */
  drops: boolean;
}

function describeResult(
  { success, isAutomatic, multiplier, fumble }: AttackResult,
  { heldName }: Attack,
): string | undefined {
  if (multiplier > 1) return t(multiplier === 3 ? "Attack.result.tripled" : "Attack.result.doubled");
  if (fumble && heldName !== undefined) return t(`Attack.result.${fumble}`, { name: heldName });
  return isAutomatic ? t(success ? "Attack.result.hits" : "Attack.result.misses") : undefined;
}

/** Throws the dice of an attack that has been worked out. It changes nothing. */
export async function rollAttack(attack: Attack): Promise<Outcome<AttackRoll>> {
  const rolled = await throwDice(attack.formula);
  if (!rolled.ok) return rolled;
  const { roll, total } = rolled;
  const result = attackResultOf(attack, total, shownBy(roll));
  return {
    ok: true,
    roll,
    // The modifiers would tell the table how far off a hidden target is, and what it is doing.
    terms: describeNeed(attack, attack.isTargetHidden ? [] : describeModifiers(attack)),
    success: result.success,
    multiplier: result.multiplier,
    drops: !!result.fumble && attack.heldName !== undefined,
    note: describeResult(result, attack),
  };
}
