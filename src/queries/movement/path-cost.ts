import { costAmongZones, type ZoneStep } from "../../rules/movement/zones.ts";
import { type DrawnZone, worthOfUnit, zoneAt, zonesOf } from "./scene.ts";
import { stepCosts } from "./terrain.ts";
import {
  displaced,
  elevationsAlong,
  gapBetween,
  isFreeStep,
  splitAtBorders,
  type Waypoint,
} from "./waypoints.ts";

interface PathStep extends ZoneStep {
  waypoint: Waypoint;
  /** The token's true elevation. Foundry may have snapped the waypoint's to the grid. */
  elevation: number;
}

/** A step of a path, costed in the scene's scale. */
export interface CostedStep extends PathStep {
  /** All that the turn has covered by the end of this step. */
  total: number;
}

/** The way that a token has come this turn. */
export interface PathSoFar {
  token: TokenDocument.Implementation;
  walked: readonly Waypoint[];
  /** What it covered before the path begins. */
  banked: number;
}

/** The widest gap between two drawn Zones that is taken for a slip of the hand, in Zones. */
export const SEAM = 0.1;

/** Without a grid one step can cross many Zones, so it is cut at each of their borders. */
function splitAmongZones(
  token: TokenDocument.Implementation,
  from: Waypoint,
  step: PathStep,
  zones: readonly DrawnZone[],
): PathStep[] {
  const to = step.waypoint;
  const center = token.getCenterPoint(to);
  const line = [from, to].map(({ x, y, elevation }) => ({ x, y, elevation }));
  const segments = zones.flatMap(({ region }) =>
    region.segmentizeMovementPath(line, [{ x: center.x - to.x, y: center.y - to.y }]),
  );
  let passed = 0;
  return splitAtBorders(from, to, segments).map((waypoint) => {
    const share = gapBetween(from, waypoint) / gapBetween(from, to) - passed;
    passed += share;
    return { ...step, waypoint, elevation: waypoint.elevation, amount: share && share * step.amount };
  });
}

function amongZones(
  token: TokenDocument.Implementation,
  steps: PathStep[],
  zones: readonly DrawnZone[],
): PathStep[] {
  const gridless = token.parent?.grid.isGridless;
  const pieces = steps.flatMap((step, index) => {
    const from = steps[index - 1]?.waypoint;
    return gridless && from && !step.free ? splitAmongZones(token, from, step, zones) : [step];
  });
  const placed = pieces.map((step) => ({
    ...step,
    zone: zoneAt(token, { ...step.waypoint, elevation: step.elevation }, zones),
  }));
  return costAmongZones(placed, gridless ? SEAM : 0);
}

/** Costs a path step by step. Its first waypoint is where it starts. */
export function costPath(
  token: TokenDocument.Implementation,
  path: readonly Waypoint[],
  banked: number = 0,
): CostedStep[] {
  const scene = token.parent;
  if (!scene || path.length === 0) return [];
  const free = path.map((waypoint, index) => isFreeStep(path[index - 1] ?? waypoint, waypoint));
  const costs = stepCosts(
    token,
    path.map((waypoint, index) => (free[index] ? displaced(waypoint) : waypoint)),
  );
  const worth = worthOfUnit(scene);
  const elevations = elevationsAlong(scene.grid, path);
  const steps = path.map((waypoint, index) => ({
    waypoint,
    elevation: elevations[index] ?? waypoint.elevation,
    zone: null,
    free: free[index] ?? true,
    amount: (costs[index] ?? 0) * worth,
  }));
  const zones = zonesOf(scene);
  let total = banked;
  return (zones.length > 0 ? amongZones(token, steps, zones) : steps).map((step) => ({
    ...step,
    total: (total += step.amount),
  }));
}

/** Costs a path, cell by cell, as it would follow what the token has done this turn. */
export function costPathAfter({ token, walked, banked }: PathSoFar, path: readonly Waypoint[]): CostedStep[] {
  const [first, ...rest] = token.getCompleteMovementPath([...path]);
  if (!first) return [];
  const origin = displaced(first);
  const costedSteps = costPath(token, [...walked, origin, ...rest], banked);
  return costedSteps.slice(costedSteps.findIndex(({ waypoint }) => waypoint === origin));
}
