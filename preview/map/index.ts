import { configOf, expose, exposeAll, game } from "../core/globals.ts";
import { changesTo, Hooks } from "../core/hooks.ts";
import { registerDocument } from "../documents/document.ts";
import type { Scene } from "../documents/scene.ts";
import type { Data } from "../store/protocol.ts";
import { completeActions, declareActions, MOVEMENT } from "./actions.ts";
import { canvas } from "./canvas.ts";
import { GRID_DIAGONALS, SquareGrid } from "./grid.ts";
import { PointLightSource } from "./lights.ts";
import { AlphaFilter, Container, Graphics, Polygon, Text } from "./pixi.ts";
import * as regions from "./regions.ts";
import { TokenRuler } from "./ruler.ts";
import { MapToken } from "./token-document.ts";
import { TokenLayer } from "./token-layer.ts";
import { Token } from "./token.ts";

export { mountMap } from "./view/mount.ts";

export function installMap(): void {
  const { RegionDocument, RegionBehavior, WallDocument, ...behaviorTypes } = regions;
  for (const cls of [MapToken, RegionDocument, RegionBehavior, WallDocument]) registerDocument(cls);
  declareActions();
  const tokens = { layerClass: TokenLayer };
  expose("CONFIG.Canvas.layers.tokens", tokens);
  Hooks.once("i18nInit", () => (canvas.tokens = new tokens.layerClass()));
  Object.assign(configOf("Token"), { movement: MOVEMENT, objectClass: Token, rulerClass: TokenRuler });
  Object.assign(configOf("RegionBehavior").dataModels, {
    modifyMovementCost: behaviorTypes.ModifyMovementCostRegionBehaviorType,
    displayScrollingText: behaviorTypes.DisplayScrollingTextRegionBehaviorType,
  });
  expose("CONST.GRID_DIAGONALS", GRID_DIAGONALS);
  exposeAll("PIXI", { AlphaFilter, Container, Graphics, Polygon, Text });
  expose("foundry.grid.SquareGrid", SquareGrid);
  expose("foundry.data.regionBehaviors", behaviorTypes);
  exposeAll("foundry.canvas.placeables", { Token, tokens: { TokenRuler } });
  expose("ui.controls.controls.tokens.tools.unconstrainedMovement", canvas.unconstrained);
  expose("CONFIG.Canvas.lightSourceClass", PointLightSource);
  expose("canvas", canvas);
  game.settings.register("core", "gridDiagonals", {
    name: "Square grid diagonals",
    scope: "world",
    config: true,
    type: Number,
    default: game.system.grid?.diagonals ?? 0,
    choices: { 0: "1-1-1", 1: "Exact", 2: "1.5 each", 3: "2 each", 4: "1-2-1", 5: "2-1-2", 6: "Not allowed" },
    onChange() {
      for (const scene of game.scenes) scene.reset();
      void canvas.draw();
    },
  });
  Hooks.once("i18nInit", completeActions);
  followDocuments();
}

function followDocuments(): void {
  const viewed = (token: MapToken): boolean => token.parent === canvas.scene;
  Hooks.on("createToken", (token: MapToken) => viewed(token) && canvas.tokens.add(token));
  Hooks.on("deleteToken", (token: MapToken) => viewed(token) && canvas.tokens.remove(token.id));
  const changesSight = ["controlToken", "createToken", "deleteToken", "updateActor", "updateScene"];
  for (const hook of [...changesSight, ...changesTo("Wall")])
    Hooks.on(hook, () => canvas.visibility.refresh());
  Hooks.on("updateToken", () => canvas.visibility.refreshSoon());
  Hooks.on("deleteScene", (scene: Scene) => scene.isView && canvas.draw(null));
  Hooks.on("createScene", (scene: Scene) => scene.active && scene.view());
  Hooks.on("updateScene", (scene: Scene, changed: Data) => {
    const reshaped = scene.isView && ["grid", "width", "height", "padding"].some((key) => key in changed);
    return (reshaped || changed.active === true) && canvas.draw(scene);
  });
}

export async function startMap(): Promise<void> {
  await canvas.draw(game.scenes.active ?? null);
}
