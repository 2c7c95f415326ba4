import { moveAgain, sprint } from "../../commands/movement/purchase.ts";
import { describeRefusal, t } from "../../i18n.ts";
import type { ActorBudget } from "../../queries/movement/budget.ts";
import { describeGain, describeOffer, PURCHASES } from "../../queries/movement/labels.ts";

export const PURCHASE_CONTROLS = {
  move: { action: "moveAgain", icon: "fa-solid fa-shoe-prints", key: "KeyM", run: moveAgain },
  sprint: { action: "sprint", icon: "fa-solid fa-person-running", key: "KeyN", run: sprint },
} as const;

export interface PurchaseButton {
  action: string;
  icon: string;
  name: string;
  /** What it would gain, or null while it cannot be bought. */
  gain: string | null;
  /** What it would bring and cost, or why it cannot be bought. */
  label: string;
  run: (actor: Actor.Implementation) => Promise<unknown>;
}

/**
 * The buttons that the sheet and the token HUD share. Outside combat movement is free, so only a rolled Sprint is
 * offered.
 */
export function purchaseButtons(budget: ActorBudget): PurchaseButton[] {
  const { rules } = budget.turn;
  const inRules = { move: rules.kind === "thirds", sprint: rules.sprint };
  return PURCHASES.flatMap((purchase) => {
    const offer = budget[purchase];
    if (!inRules[purchase] || (!budget.combatTurn && !(offer.ok && offer.dice))) return [];
    const name = t(`Move.${purchase}`);
    const gain = offer.ok ? describeGain(offer, budget.scale) : null;
    const label = offer.ok
      ? (budget.combatTurn && describeOffer(budget, purchase, rules)) ||
        t("Move.named", { name, text: gain ?? "" })
      : t("Move.named", { name, text: describeRefusal(offer) });
    return { ...PURCHASE_CONTROLS[purchase], name, gain, label };
  });
}
