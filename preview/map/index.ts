import { configOf, expose, exposeAll, game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { registerDocument } from "../documents/document.ts";
import type { Data } from "../store/protocol.ts";
import { completeActions, declareActions, MOVEMENT, TerrainData } from "./actions.ts";
import { SEGMENT_TYPES } from "./area.ts";
import { canvas } from "./canvas.ts";
import { BaseGrid, GRID_DIAGONALS, GRID_TYPES, GridlessGrid, HexagonalGrid, SquareGrid } from "./grid.ts";
import { PointLightSource } from "./lights.ts";
import { AlphaFilter, Container, Graphics, Polygon, Text } from "./pixi.ts";
import * as regions from "./regions.ts";
import { TokenRuler } from "./ruler.ts";
import { Level, MapScene } from "./scene.ts";
import { MapToken } from "./token-document.ts";
import { TokenLayer } from "./token-layer.ts";
import { Token } from "./token.ts";

export { mountMap } from "./view/mount.ts";

export function installMap(): void {
  const { RegionDocument, RegionBehavior, WallDocument, ...behaviorTypes } = regions;
  for (const cls of [MapScene, Level, MapToken, RegionDocument, RegionBehavior, WallDocument])
    registerDocument(cls);
  declareActions();
  const tokens = { layerClass: TokenLayer };
  expose("CONFIG.Canvas.layers.tokens", tokens);
  Hooks.once("i18nInit", () => (canvas.tokens = new tokens.layerClass()));
  Object.assign(configOf("Token"), { movement: MOVEMENT, objectClass: Token, rulerClass: TokenRuler });
  Object.assign(configOf("RegionBehavior").dataModels, {
    modifyMovementCost: behaviorTypes.ModifyMovementCostRegionBehaviorType,
    displayScrollingText: behaviorTypes.DisplayScrollingTextRegionBehaviorType,
  });
  exposeAll("CONST", { GRID_TYPES, GRID_DIAGONALS, REGION_MOVEMENT_SEGMENTS: SEGMENT_TYPES });
  exposeAll("PIXI", { AlphaFilter, Container, Graphics, Polygon, Text });
  exposeAll("foundry.grid", { BaseGrid, GridlessGrid, HexagonalGrid, SquareGrid });
  exposeAll("foundry.data", { TerrainData, regionBehaviors: behaviorTypes });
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
  for (const hook of [
    "controlToken",
    "createToken",
    "deleteToken",
    "updateActor",
    "createWall",
    "updateWall",
    "deleteWall",
    "updateScene",
  ])
    Hooks.on(hook, () => canvas.visibility.refresh());
  Hooks.on("updateToken", () => canvas.visibility.refreshSoon());
  Hooks.on("deleteScene", (scene: MapScene) => scene.isView && canvas.draw(null));
  Hooks.on("createScene", (scene: MapScene) => scene.active && scene.view());
  Hooks.on("updateScene", (scene: MapScene, changed: Data) => {
    const reshaped = scene.isView && ["grid", "width", "height", "padding"].some((key) => key in changed);
    return (reshaped || changed.active === true) && canvas.draw(scene);
  });
}

export async function startMap(): Promise<void> {
  await canvas.draw((game.scenes.active as MapScene | undefined) ?? null);
}
