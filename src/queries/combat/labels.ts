import { formatThirds, t, textIfAny } from "../../i18n.ts";
import { type Charge, totalCost } from "../../rules/costs/turn.ts";
import type { TurnRules } from "../../rules/ruleset/types.ts";

/** `amount` is in thirds, or under move and act in actions. */
export function describeCost(amount: number, rules: TurnRules): string {
  return formatThirds(rules.kind === "moveAndAct" ? 3 * amount : amount);
}

export function describeCostOf(charges: readonly Charge[], rules: TurnRules): string {
  return describeCost(totalCost(charges, rules), rules);
}

/** A table's own activity has only the name that the table gave it. */
export function describeCharge({ activity, name }: Pick<Charge, "activity" | "name">): string {
  const own = textIfAny(`Charge.${activity}`, { name: name ?? "" });
  return own ?? name ?? textIfAny(`Activity.${activity}`) ?? activity;
}

/** A chance as a percentage. One that is neither certain nor hopeless never shows as either. */
export function describeChance(chance: number): string {
  const percent = Math.round(chance * 1000) / 10;
  if (percent === 0 && chance > 0) return t("Retrieval.chanceUnder", { percent: 0.1 });
  return percent === 100 && chance < 1
    ? t("Retrieval.chanceOver", { percent: 99.9 })
    : t("Retrieval.chance", { percent });
}
