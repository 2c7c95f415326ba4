import { orSkip } from "../../fallback.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { openWindows, type Sheet } from "../windows.ts";
import { takeStaleParts } from "./attack-buttons.ts";
import { refreshAttackButton } from "./quick-attack.ts";

/** One write can fire many hooks, and a sheet that it draws anyway has been drawn by then. */
const WAIT_MILLISECONDS = 50;

function redraw(): void {
  refreshAttackButton();
  for (const app of openWindows<Sheet<Actor.Implementation | Item.Implementation>>("pp-sheet")) {
    const parts = "actor" in app.document ? [] : takeStaleParts(app.document);
    if (parts.length > 0) void app.render({ parts });
  }
}

/** An Attack button depends on the user's targets and on other figures, and Foundry draws nothing again for those. */
export function keepAimsShown(): void {
  const documents = changesTo(
    "Token",
    "Actor",
    "Item",
    "ActiveEffect",
    "Combat",
    "Combatant",
    "Region",
    "Wall",
  );
  onEach(
    [...documents, "targetToken", "sightRefresh", "canvasReady", "packAndPace.rulesChanged"],
    foundry.utils.debounce(() => orSkip("Attack buttons", redraw), WAIT_MILLISECONDS),
  );
}
