import { type CostFunction, terrainData, type TerrainMaker } from "../../foundry-14.ts";
import { levelOf, spansLevel } from "../space/levels.ts";
import { cornersOf, splitAtBorders, standingPoint, type Waypoint } from "./waypoints.ts";

// Foundry finds and prices terrain through the canvas Token, which exists only on the scene in view. For any other
// scene, the same answers are put together from documents.

type Token = TokenDocument.Implementation;
type Region = RegionDocument.Implementation;

/** The Regions that make terrain for a token, on its level and with a waypoint's action. */
export function terrainRegionsOf(token: Token, waypoint: Waypoint = standingPoint(token)): Region[] {
  const isRough = (region: Region): boolean =>
    spansLevel(region, { ...levelOf(token), ...levelOf(waypoint) }) &&
    !!inTerrain(token, waypoint, [region]).terrain;
  return token.parent?.regions.filter(isRough) ?? [];
}

/** A waypoint with the terrain of some Regions that hold the token there. */
export function inTerrain(token: Token, waypoint: Waypoint, regions: readonly Region[]): Waypoint {
  const segment = { ...waypoint, preview: false };
  const effects = regions
    .flatMap(({ behaviors }) => behaviors.filter(({ disabled }) => !disabled))
    .flatMap(
      ({ system }) => (system as Partial<TerrainMaker>)._getTerrainEffects?.(token, segment, {}) ?? [],
    );
  return { ...waypoint, terrain: terrainData().resolveTerrainEffects(effects) };
}

/** As `Token#createTerrainMovementPath`. */
function terrainAlong(token: Token, corners: readonly Waypoint[]): Waypoint[] {
  return corners.flatMap((to, index) => {
    const from = corners[index - 1];
    if (!from) return to;
    const regions = terrainRegionsOf(token, to);
    const segments = regions.flatMap((region) => token.segmentizeRegionMovementPath(region, [from, to]));
    return splitAtBorders(from, to, segments).map((waypoint) =>
      inTerrain(
        token,
        waypoint,
        regions.filter((region) => token.testInsideRegion(region, waypoint)),
      ),
    );
  });
}

/** As `Token#_getMovementCostFunction`: the terrain prices a step, and the action then adjusts that. */
function costFunctionOf(token: Token): CostFunction {
  const overTerrain = terrainData().getMovementCostFunction(token, {});
  return (from, to, distance, segment) => {
    const base = overTerrain?.(from, to, distance, segment) ?? distance;
    const byAction = CONFIG.Token.movement.actions[segment.action]?.getCostFunction?.(token, {});
    return byAction?.(base, from, to, distance, segment) ?? base;
  };
}

/** Whether a module prices moves on the canvas, where it cannot be asked about a scene that is not in view. */
export function isCostedByModule(): boolean {
  const [used, foundrys] = [CONFIG.Token.objectClass, foundry.canvas.placeables.Token];
  return ["createTerrainMovementPath", "measureMovementPath", "_getMovementCostFunction"].some(
    (name) => Reflect.get(used.prototype, name) !== Reflect.get(foundrys.prototype, name),
  );
}

export interface ConstrainOptions {
  preview?: boolean;
  ignoreCost?: boolean;
}

/** The canvas Token's methods for paths, of which its document has the last. The published types lack or mistype them. */
export interface PathTools {
  constrainMovementPath(
    waypoints: Waypoint[],
    options: ConstrainOptions,
  ): [path: Waypoint[], wasConstrained: boolean];
  createTerrainMovementPath(waypoints: Waypoint[], options: { preview: boolean }): Waypoint[];
  measureMovementPath(waypoints: Waypoint[], options: object): foundry.grid.BaseGrid.MeasurePathResult;
}

function toolsOf(token: Token): PathTools | null {
  const placeable: object | null = token.object;
  return placeable as PathTools | null;
}

/** A path by its corners alone, with the terrain along it. */
export function withTerrain(token: Token, path: readonly Waypoint[], preview: boolean = false): Waypoint[] {
  const corners = cornersOf(path).map((corner) => ({ ...corner, terrain: null }));
  return toolsOf(token)?.createTerrainMovementPath(corners, { preview }) ?? terrainAlong(token, corners);
}

/** How far walls and impassable terrain let a token go along a path, as far as the user may know of them. */
export function previewPath(token: Token, corners: Waypoint[]): Waypoint[] {
  const path = withTerrain(token, corners, true);
  return toolsOf(token)?.constrainMovementPath(path, { preview: true })[0] ?? path;
}

/**
 * What Foundry charges for the way to each waypoint, in the scene's units. Costs are measured anew, so that
 * alternating diagonals run on through a turn and take no notice of free moves.
 */
export function stepCosts(token: Token, path: readonly Waypoint[]): number[] {
  const bare = path.map(({ cost: _, ...waypoint }) => waypoint);
  const measured =
    toolsOf(token)?.measureMovementPath(bare, {}) ??
    (token as unknown as PathTools).measureMovementPath(bare, { cost: costFunctionOf(token) });
  return [0, ...measured.segments.map(({ cost }) => cost)];
}
