import { keepMovesAfterFreeActs } from "../commands/movement/undo.ts";
import { onSetting } from "../data/settings.ts";
import { PackActor } from "../documents/actor.ts";
import { PackItem } from "../documents/item.ts";
import { orSkip } from "../fallback.ts";
import { changesTo, onEach, onUpdate } from "../hooks.ts";
import { forgetPiles } from "../queries/inventory/scene-piles.ts";
import { registerFacing } from "./facing.ts";
import { drawGroundMarks } from "./ground-marks.ts";
import { keepLightsShown } from "./lights.ts";
import { drawReach, forgetReach } from "./reach.ts";
import { onMapChange, REDRAW_MILLISECONDS } from "./redrawing.ts";
import { PackRuler } from "./ruler.ts";
import { PackToken } from "./token.ts";
import { registerTravelMap } from "./travel-map/register.ts";

/** Installs the token and its ruler, and keeps the reach overlay and the ground marks up to date. */
export function registerCanvas(): void {
  onSetting("showReach", drawReach);
  Object.assign(CONFIG.Token, { objectClass: PackToken, rulerClass: PackRuler });
  keepMovesAfterFreeActs();
  keepLightsShown();
  registerFacing();
  registerTravelMap();
  const redraw = foundry.utils.debounce(() => {
    drawReach();
    orSkip("Ground marks", drawGroundMarks);
  }, REDRAW_MILLISECONDS);
  const searchAgain = (): void => {
    forgetReach();
    redraw();
  };
  onMapChange(searchAgain);
  Hooks.on("packAndPace.rulesChanged", searchAgain);
  const ofTurns = changesTo("Combat", "Combatant", "ActiveEffect", "Token");
  onEach([...ofTurns, "controlToken", "sightRefresh", "packAndPace.ridersChanged"], redraw);
  onEach(changesTo("Actor", "Item"), (document: object) => {
    const actor = document instanceof PackItem ? document.actor : document;
    if (actor instanceof PackActor) forgetPiles(actor);
    redraw();
  });
  // Which actor a pile belongs to can change with the tokens that there are, and with their links.
  onEach(["createToken", "deleteToken", "canvasReady"], () => forgetPiles());
  onUpdate("Token", ["actorLink", "actorId"], () => forgetPiles());
}
