import type { TokenBudget } from "../../queries/movement/budget.ts";
import { SEAM } from "../../queries/movement/path-cost.ts";
import {
  bordersOfRegion,
  type DrawnZone,
  firstAt,
  worthOfUnit,
  zonesOf,
} from "../../queries/movement/scene.ts";
import { inTerrain, stepCosts, terrainRegionsOf } from "../../queries/movement/terrain.ts";
import { standingPoint, type Waypoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import { levelOf, spansLevel } from "../../queries/space/levels.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { isInAllowance } from "../../rules/movement/allowance.ts";
import { type Bend, bendsAround } from "../../rules/movement/fans.ts";
import {
  between,
  cutsOf,
  distanceTo,
  gapOf,
  isInBounds,
  type Line,
  toward,
} from "../../rules/movement/lines.ts";
import { zoneStepCost } from "../../rules/movement/zones.ts";
import { SHORT_OF } from "./walls.ts";

type Region = RegionDocument.Implementation;

/** As much of a way as the allowance covers, in pixels, and what the turn has spent by then. */
interface Stretch {
  length: number;
  spent: number;
}

/** In cells: the most between two points of a border at which a way may bend. */
const BEND_SPACING = 2;

function cutUp(border: readonly Line[], { size }: foundry.grid.BaseGrid): Line[] {
  return border.flatMap((side) => {
    const count = Math.ceil(gapOf(...side) / (BEND_SPACING * size));
    const at = (cut: number): Pixel => (cut === count ? side[1] : between(...side, cut / count));
    return Array.from({ length: count }, (_, cut): Line => [at(cut), at(cut + 1)]);
  });
}

/** A point beside each joint of a border, on one side of it or the other. A way can go on from there at any angle. */
function besideJoints(border: readonly Line[], side: 1 | -1 = 1): Bend[] {
  return bendsAround(border, side * PIXEL_LEEWAY).map(({ x, y }) => ({ x, y }));
}

/** The borders of some terrain for a token's center. The token is in it if any of its test points is. */
function bordersFor(token: TokenDocument.Implementation, origin: Waypoint, rough: readonly Region[]): Line[] {
  const center = token.getCenterPoint(origin);
  return token.getContainmentTestPoints(origin).flatMap((point) => {
    const shift = ({ x, y }: Pixel): Pixel => ({ x: x + center.x - point.x, y: y + center.y - point.y });
    return rough.flatMap(bordersOfRegion).map(([from, to]): Line => [shift(from), shift(to)]);
  });
}

export interface Ground {
  bends: Bend[];
  /** The most pixels that the allowance could cover from a source, and how much of any one way it does. */
  seenFrom(source: Pixel, spent: number): { range: number; follow: (angle: number, most: number) => Stretch };
}

/** What straight ways cost a token over a scene's terrain and Zones. Foundry is asked once for each kind of terrain. */
export function groundFor({ token, allowance }: TokenBudget, scene: Scene.Implementation): Ground {
  const [origin, { grid, dimensions }] = [standingPoint(token), scene];
  const { width, height } = token.getSize(origin);
  const rough = terrainRegionsOf(token, origin);
  const zones = zonesOf(scene).filter(({ region }) => spansLevel(region, levelOf(token)));
  const ofTerrain = bordersFor(token, origin, rough);
  const borders = [...ofTerrain, ...zones.flatMap(({ region }) => bordersOfRegion(region))];
  const rates = new Map<string, number>();

  /** What a pixel costs in the terrain of some Regions, outside every Zone. */
  const rateIn = (regions: readonly Region[]): number => {
    const key = regions.map(({ id }) => id).join();
    if (!rates.has(key)) {
      const step = [origin, inTerrain(token, { ...origin, x: origin.x + grid.size }, regions)];
      rates.set(key, ((stepCosts(token, step)[1] ?? 0) * worthOfUnit(scene)) / grid.size);
    }
    return rates.get(key) ?? 0;
  };
  const rateAt = (point: Pixel): number => {
    const holdsToken = (region: Region): boolean =>
      isInBounds(point, region.bounds, Math.max(width, height) / 2) &&
      token.testInsideRegion(region, { ...origin, x: point.x - width / 2, y: point.y - height / 2 });
    return rateIn(rough.filter(holdsToken));
  };
  const zoneAt = ({ x, y }: Pixel): DrawnZone | null => firstAt({ x, y, elevation: origin.elevation }, zones);

  const follow = (
    source: Pixel,
    spentThere: number,
    start: DrawnZone | null,
    aim: Pixel,
    most: number,
  ): Stretch => {
    const cuts = cutsOf(source, aim, borders);
    const middleOf = (piece: number): Pixel =>
      between(source, aim, ((cuts[piece] ?? 1) + (cuts[piece + 1] ?? 1)) / 2);
    let spent = spentThere;
    for (let piece = 0, from = start; piece < cuts.length - 1; piece++) {
      const before = most * (cuts[piece] ?? 0);
      const pixels = most * (cuts[piece + 1] ?? 1) - before;
      const open = pixels * rateAt(middleOf(piece)) || 0;
      const zone: DrawnZone | null =
        zoneAt(middleOf(piece)) ?? (from && open < SEAM ? zoneAt(middleOf(piece + 1)) : null);
      const amount = zoneStepCost(from, zone, open);
      if (!isInAllowance(spent + amount, allowance)) {
        // A Zone is entered whole or not at all.
        const part = zone || amount === Infinity ? -SHORT_OF : (pixels * (allowance - spent)) / amount;
        return { length: Math.max(0, before + part), spent: allowance };
      }
      spent += amount;
      from = zone;
    }
    return { length: most, spent };
  };

  const seenFrom: Ground["seenFrom"] = (source, spent) => {
    const [left, zone, rate] = [Math.max(0, allowance - spent), zoneAt(source), rateAt(source)];
    const rangeAt = (perPixel: number): number =>
      Math.min(dimensions.width + dimensions.height, perPixel > 0 ? left / perPixel : Infinity);
    const even = (_angle: number, length: number): Stretch => ({ length, spent: spent + length * rate });
    if (!zone && borders.every((border) => distanceTo(source, border) > rangeAt(rate)))
      return { range: rangeAt(rate), follow: even };
    // Nothing is cheaper to cross than a Zone, and next to that all the easy terrain at once.
    const easy = rough.filter((region) => rateIn([region]) < rateIn([]));
    const isLastZone = !!zone && left === 0 && zones.every(({ cost }) => cost > 0);
    const range = isLastZone
      ? Math.max(...bordersOfRegion(zone.region).map(([corner]) => gapOf(source, corner)))
      : rangeAt(zones.length > 0 ? 0 : rateIn(easy));
    return { range, follow: (angle, most) => follow(source, spent, zone, toward(source, angle, most), most) };
  };

  // A Zone is free to cross, so a way bends only in its corners, and where it leaves for open ground.
  const within = (zone: DrawnZone | null, border: readonly Line[]): Bend[] =>
    [...besideJoints(border), ...besideJoints(border, -1)].filter((bend) => zoneAt(bend) === zone);
  const ofZones = zones.flatMap((zone) => {
    const border = bordersOfRegion(zone.region);
    return [...within(zone, border), ...within(null, cutUp(border, grid))];
  });
  return { bends: [...besideJoints(cutUp(ofTerrain, grid)), ...ofZones], seenFrom };
}
