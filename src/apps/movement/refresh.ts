import { onSetting } from "../../data/settings.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { redrawSoon } from "../redraw.ts";
import { openWindows, type Sheet } from "../windows.ts";

function redraw(...parts: string[]): void {
  for (const sheet of openWindows<Sheet<Actor.Implementation>>("pp-figure")) redrawSoon(sheet, parts);
}

function redrawPanels(): void {
  redraw("gauges", "movement");
}

/** A figure is engaged or freed by what its foes do: they move, turn, fall or drop their weapons. */
function keepEngagementShown(): void {
  onEach(["updateToken", "updateActor", ...changesTo("Item", "ActiveEffect")], () => {
    if (game.combats.some((combat) => combat.started && combatRules(combat).engagement))
      redraw("movement", "actions");
  });
}

/** A sheet's speed and movement line depend on a scene's scale, and Foundry does not draw them again for that. */
export function keepMovementShown(): void {
  onSetting("allScales", redrawPanels);
  keepEngagementShown();
  Hooks.on("canvasReady", redrawPanels);
  Hooks.on("updateScene", (_scene, changes) => {
    if ("flags" in changes || "grid" in changes) redrawPanels();
  });
}
