import { toggleAllScales } from "../../data/settings.ts";
import { changesTo, onEach, onUpdate } from "../../hooks.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { budgetOfActor, mayRead } from "../../queries/movement/budget.ts";
import { describeCovered } from "../../queries/movement/labels.ts";
import type { Topic } from "../../rules/figure/steps.ts";
import { pacerFor } from "../gauges/pacer.ts";
import { redrawSoon } from "../redraw.ts";
import type { ActionContext, SheetFeature, SheetState } from "../sheet-feature.ts";
import { openWindows, type Sheet } from "../windows.ts";
import { MOVEMENT_CONTROLS, movementButtons } from "./buttons.ts";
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
    Object.values(MOVEMENT_CONTROLS).map(({ action, run }) => [
      action,
      ({ actor }: ActionContext) => run(actor),
    ]),
  ),
  viewActions: {
    toggleAllScales,
    explain({ actor, target }) {
      const topic = target.dataset.topic as Topic;
      return showSteps(pacerFor(actor, topic), topic);
    },
  },
};

function redraw(...parts: string[]): void {
  for (const sheet of openWindows<Sheet<Actor.Implementation>>("pp-figure")) redrawSoon(sheet, parts);
}

/** A sheet's speed and movement line depend on the scene and on its foes, and Foundry does not redraw it for those. */
export function keepMovementShown(): void {
  const redrawPanels = (): void => redraw("gauges", "movement");
  Hooks.on("canvasReady", redrawPanels);
  onUpdate("Scene", ["flags", "grid"], () => redrawPanels());
  // A figure is engaged or freed as its foes move, turn, fall or drop their weapons.
  onEach(["updateToken", "updateActor", ...changesTo("Item", "ActiveEffect")], () => {
    if (game.combats.some((combat) => combat.started && combatRules(combat).engagement))
      redraw("movement", "actions");
  });
}
