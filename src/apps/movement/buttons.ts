import { disengage } from "../../commands/movement/engagement.ts";
import { moveAgain, sprint } from "../../commands/movement/purchase.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { describeCostOf } from "../../queries/combat/labels.ts";
import type { ActorBudget } from "../../queries/movement/budget.ts";
import { describeGain, describeOffer, PURCHASES } from "../../queries/movement/labels.ts";
import { offerDisengage } from "../../rules/movement/budget.ts";

export const MOVEMENT_CONTROLS = {
  move: { action: "moveAgain", icon: "fa-solid fa-shoe-prints", run: moveAgain },
  sprint: { action: "sprint", icon: "fa-solid fa-person-running", run: sprint },
  disengage: { action: "disengage", icon: "fa-solid fa-person-walking-arrow-right", run: disengage },
} as const;

export interface MovementButton {
  action: string;
  icon: string;
  name: string;
  /** What it would gain, or null while it cannot be bought. */
  gain: string | null;
  /** What it would bring and cost, or why it cannot be bought. */
  label: string;
  run: (actor: Actor.Implementation) => Promise<unknown>;
}

/** Outside combat movement is free, so only a rolled Sprint is offered. */
function purchaseButtons(budget: ActorBudget): MovementButton[] {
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
    return { ...MOVEMENT_CONTROLS[purchase], name, gain, label };
  });
}

function disengageButton(budget: ActorBudget): MovementButton {
  const [offer, { rules }] = [offerDisengage(budget), budget.turn];
  const [name, gain] = [t("Move.disengage"), t("Move.disengageGain")];
  const label = offer.ok
    ? t("Move.offer", { name, gain, cost: describeCostOf([offer.charge], rules) })
    : t("Move.named", { name, text: describeRefusal(offer) });
  return { ...MOVEMENT_CONTROLS.disengage, name, gain: offer.ok ? gain : null, label };
}

/** The buttons that the sheet and the token HUD share. */
export function movementButtons(budget: ActorBudget): MovementButton[] {
  return budget.engagers.length > 0 ? [disengageButton(budget)] : purchaseButtons(budget);
}
