import { toggleAllScales } from "../../data/settings.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { budgetOfActor, mayRead } from "../../queries/movement/budget.ts";
import { describeCovered } from "../../queries/movement/labels.ts";
import type { Topic } from "../../rules/figure/steps.ts";
import type { ActionContext, SheetFeature, SheetState } from "../sheet-feature.ts";
import { sourceOf } from "../gauges/pacer.ts";
import { DISENGAGE_CONTROL, movementButtons, PURCHASE_CONTROLS } from "./buttons.ts";
import { showSteps } from "./diagram.ts";

function movementView({ actor, editable, seen }: SheetState): object {
  if (!actor.isFigure()) return {};
  const budget = budgetOfActor(actor, seen);
  const { combatTurn, covered, allowance, scale, barred, engagers, freedom } = budget;
  const buttons = editable ? movementButtons(budget) : [];
  return {
    shown: !!combatTurn || buttons.length > 0,
    isIdle: !combatTurn,
    covered: combatTurn && mayRead(budget) && describeCovered(covered, allowance, scale),
    percent: Math.min(100, (100 * covered) / (allowance || 1)),
    barred: combatTurn && barred?.reason === "tooHeavyToMove" && describeRefusal(barred),
    engaged:
      engagers.length > 0 && t(freedom === "disengage" && !barred ? "Move.disengaging" : "Move.engaged"),
    buttons,
  };
}

export const movementFeature: SheetFeature = {
  panels: { movement: { template: "movement/panel", view: movementView } },
  actions: Object.fromEntries(
    [...Object.values(PURCHASE_CONTROLS), DISENGAGE_CONTROL].map(({ action, run }) => [
      action,
      ({ actor }: ActionContext) => run(actor),
    ]),
  ),
  viewActions: {
    toggleAllScales,
    explain({ actor, target }) {
      const topic = target.dataset.topic as Topic;
      return showSteps(sourceOf(actor, topic), topic);
    },
  },
};
