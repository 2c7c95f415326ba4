import { isOwnWrite } from "../../data/own-write.ts";
import { awaitOrSkip, orElse, orSkip, withFallback } from "../../fallback.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import type { Waypoint } from "../../queries/movement/waypoints.ts";
import { isPartyToken, kmPerSceneUnit, partyTokens } from "../../queries/travel-map/party-token.ts";
import { onMapChange, REDRAW_MILLISECONDS } from "../redrawing.ts";
import { loadedTravelMap, withTravelMap } from "./on-demand.ts";

type Token = TokenDocument.Implementation;
type Movement = TokenDocument.PreMovementOptions;

/** Set while a drop is dealt with, so that several members who are dragged together make one trip. */
let isSettingOut = false;

async function answerDrop(token: Token, waypoints: Waypoint[]): Promise<void> {
  isSettingOut = true;
  // Foundry is still asking about the other tokens of this drag.
  await new Promise((resolve) => setTimeout(resolve));
  if (!game.user.isGM) notify("info", t("TravelMap.gmMoves"));
  else await awaitOrSkip("Setting out", () => withTravelMap(({ setOut }) => setOut(token, waypoints)));
  isSettingOut = false;
}

/** The party's token moves only with a trip, unless the GM places it: by Unconstrained Movement, a paste or a macro. */
function allowsMove(token: Token, movement: Movement, operation: object): boolean {
  const { method, origin, constrainOptions, passed, pending } = movement;
  const waypoints = [...passed.waypoints, ...pending.waypoints] as unknown as Waypoint[];
  const isPlaced =
    game.user.isGM && (!["dragging", "keyboard"].includes(method) || constrainOptions.ignoreCost);
  const stays = waypoints.every(({ x, y }) => x === origin.x && y === origin.y);
  if (isPlaced || stays || isOwnWrite(operation) || !isPartyToken(token)) return true;
  if (!isSettingOut) void answerDrop(token, waypoints);
  return false;
}

function drawRange(): void {
  const clear = (): void => loadedTravelMap()?.clearRange();
  const draw = async (): Promise<void> =>
    canvas.scene && kmPerSceneUnit(canvas.scene) ? withTravelMap(({ shadeRange }) => shadeRange()) : clear();
  void withFallback("Shading the party's range", draw, async () => clear());
}

/** Nothing else would show that the first member on a travel map is more than a token. */
function introduce(token: Token, _options: object, userId: string): void {
  if (userId === game.user.id && token.parent?.isView && partyTokens(token.parent)[0] === token)
    notify("info", t("TravelMap.standsFor", { name: token.name }));
}

export function registerTravelMap(): void {
  onEach(["preMoveToken"], (token: Token, movement, operation) =>
    orElse("preMoveToken", () => allowsMove(token, movement as Movement, operation as object), true),
  );
  Hooks.on("createToken", (...given) => orSkip("createToken", () => introduce(...given)));
  const redraw = foundry.utils.debounce(drawRange, REDRAW_MILLISECONDS);
  onMapChange(() => {
    loadedTravelMap()?.forgetLand();
    redraw();
  });
  const ofParty = changesTo("Actor", "Item", "ActiveEffect", "Token", "Combat", "Combatant");
  onEach([...ofParty, "updateWorldTime", "packAndPace.settingChanged", "packAndPace.ridersChanged"], () => {
    loadedTravelMap()?.forgetParty();
    redraw();
  });
  Hooks.on("controlToken", redraw);
  Hooks.on("canvasReady", drawRange);
}
