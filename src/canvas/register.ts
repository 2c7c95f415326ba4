import { keepMovesAfterFreeActs } from "../commands/movement/undo.ts";
import { onSetting } from "../data/settings.ts";
import { PackActor } from "../documents/actor.ts";
import { PackItem } from "../documents/item.ts";
import { orSkip } from "../fallback.ts";
import { changesTo, onEach, onUpdate } from "../hooks.ts";
import { forgetPiles } from "../queries/inventory/scene-piles.ts";
import { isSightLimited } from "../queries/space/sight.ts";
import { registerFacing } from "./facing.ts";
import { drawGroundMarks } from "./ground-marks.ts";
import { keepLightsShown } from "./lights.ts";
import { drawReach, forgetReach } from "./reach.ts";
import { PackRuler } from "./ruler.ts";
import { PackToken } from "./token.ts";
import { registerTravelMap } from "./travel-map/register.ts";

/** One gesture fires several hooks, and a move must not wait for what is drawn after it. */
const REDRAW_MILLISECONDS = 15;
/** Sight changes with every frame of a token's animation, and the reach is searched again only once that ends. */
const SIGHT_MILLISECONDS = 100;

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
  const followSight = foundry.utils.debounce(() => isSightLimited() && searchAgain(), SIGHT_MILLISECONDS);
  Hooks.on("sightRefresh", followSight);
  const ofTurns = changesTo("Combat", "Combatant", "ActiveEffect", "Token");
  onEach([...ofTurns, "controlToken", "sightRefresh", "packAndPace.ridersChanged"], redraw);
  onEach(
    [
      ...changesTo("Wall", "Region", "RegionBehavior"),
      "updateScene",
      "canvasReady",
      "packAndPace.rulesChanged",
    ],
    searchAgain,
  );
  onEach(changesTo("Actor", "Item"), (document: object) => {
    const actor = document instanceof PackItem ? document.actor : document;
    if (actor instanceof PackActor) forgetPiles(actor);
    redraw();
  });
  // Which actor a pile belongs to can change with the tokens that there are, and with their links.
  onEach(["createToken", "deleteToken", "canvasReady"], () => forgetPiles());
  onUpdate("Token", ["actorLink", "actorId"], () => forgetPiles());
  Hooks.on("canvasReady", () =>
    orSkip("Fog of war", () => canvas.fog?.addEventListener("explored", followSight)),
  );
}
