import { t } from "../../i18n.ts";
import type { MovementBudget, Offer } from "../../rules/movement/budget.ts";
import type { Scale, TurnRules } from "../../rules/ruleset/types.ts";
import { describeCostOf } from "../combat/labels.ts";

export const PURCHASES = ["move", "sprint"] as const;
export type ExtraMove = (typeof PURCHASES)[number];

function rounded(distance: number): number {
  return Math.round(distance * 100) / 100;
}

export function describeDistance(distance: number, scale: Scale): string {
  return t(`Unit.${scale}`, { count: rounded(distance) });
}

/** Such as "4 of 5 hexes". */
export function describeCovered(covered: number, allowance: number, scale: Scale): string {
  return t("Move.covered", { covered: rounded(covered), allowance: describeDistance(allowance, scale) });
}

/** Such as "+5 hexes", or "5d6 hexes" for a roll. */
export function describeGain({ gain, dice }: Offer & { ok: true }, scale: Scale): string {
  return dice ? t("Move.dice", dice) : t("Move.gain", { distance: describeDistance(gain, scale) });
}

/** What a purchase would bring and cost, as a sentence. Null if it cannot be made. */
export function describeOffer(budget: MovementBudget, purchase: ExtraMove, rules: TurnRules): string | null {
  const offer = budget[purchase];
  if (!offer.ok) return null;
  const details = {
    name: t(`Move.${purchase}`),
    gain: describeGain(offer, budget.scale),
    cost: describeCostOf([offer.charge], rules),
  };
  return t(offer.charge.replacesMove && offer.dice ? "Move.offerInstead" : "Move.offer", details);
}
