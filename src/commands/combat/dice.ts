import type { Card } from "../../chat/card.ts";
import {
  activeFormulas,
  checkFormula,
  type FIGURE_NAMES,
  FORMULA_KINDS,
  type FormulaId,
  type FormulaKind,
} from "../../data/formulas.ts";
import { t } from "../../i18n.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { checkModifier, succeeds } from "../../rules/combat/checks.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

type Values = Record<string, number | string>;

export function figureValues({ system }: FigureActor): Record<(typeof FIGURE_NAMES)[number], number> {
  const { adjDex, armorPenalty, movement } = system.derived;
  const { abilities, size, details, hp } = system;
  return {
    ...abilities,
    size,
    adjDex,
    ap: armorPenalty,
    ma: movement.ma,
    level: details.level,
    hp: hp.value,
  };
}

/** The stored fields, for macros and inline rolls, and the short names that formulas use. */
export function getRollData(actor: Actor.Implementation): Record<string, unknown> {
  return { ...(actor.system as object), ...(actor.isFigure() && figureValues(actor)) };
}

/** A formula can also come from a weapon or an import, so each is checked again as it is rolled. */
export async function evaluate(
  actor: FigureActor,
  formula: string,
  kind: FormulaKind,
  values: Values = {},
): Promise<Outcome<{ roll: Roll.Any; total: number }>> {
  const refusal = checkFormula(formula, kind);
  if (refusal) return refusal;
  try {
    const roll = await new Roll(formula, { ...figureValues(actor), ...values }).evaluate();
    if (Number.isFinite(roll.total)) return { ok: true, roll, total: roll.total };
  } catch (error) {
    console.warn(error);
  }
  return refuse("formulaInvalid", { formula });
}

export function evaluateSetting(
  actor: FigureActor,
  id: FormulaId,
  values?: Values,
): ReturnType<typeof evaluate> {
  return evaluate(actor, activeFormulas()[id], FORMULA_KINDS[id], values);
}

export type Test = Required<Pick<Card, "terms" | "roll" | "success">>;

/** Rolls a check or an attack. A modifier always helps when it is above 0: it raises the target, or the roll. */
export async function rollTest(
  actor: FigureActor,
  kind: "check" | "attack",
  values: Values,
  modifier: number,
): Promise<Outcome<Test>> {
  const refusal = checkModifier(modifier);
  if (refusal) return refusal;
  const formulas = activeFormulas();
  const { direction } = formulas;
  const goal = formulas[`${kind}Target`].trim()
    ? await evaluateSetting(actor, `${kind}Target`, values)
    : null;
  if (goal && !goal.ok) return goal;
  const onRoll = goal && direction === "under" ? 0 : direction === "under" ? -modifier : modifier;
  const formula = formulas[`${kind}Roll`] + (onRoll ? ` ${onRoll > 0 ? "+" : "-"} ${Math.abs(onRoll)}` : "");
  const rolled = await evaluate(actor, formula, FORMULA_KINDS[`${kind}Roll`], values);
  if (!rolled.ok) return rolled;
  if (!goal) return { ok: true, roll: rolled.roll, terms: "", success: null };
  const target = goal.total + (onRoll ? 0 : modifier);
  const terms = t(`Card.${direction}${modifier ? "Modified" : ""}`, { target, modifier });
  return { ok: true, roll: rolled.roll, terms, success: succeeds(rolled.total, target, direction) };
}
