import type { TokenBudget } from "../../queries/movement/budget.ts";
import { SEAM } from "../../queries/movement/path-cost.ts";
import { type DrawnZone, worthOfUnit, zonesOf } from "../../queries/movement/scene.ts";
import { inTerrain, stepCosts, terrainRegionsOf } from "../../queries/movement/terrain.ts";
import { standingPoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import { levelOf, spansLevel } from "../../queries/space/levels.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { isInAllowance } from "../../rules/movement/allowance.ts";
import { piecesOf } from "../../rules/movement/borders.ts";
import type { Arrival, Bend } from "../../rules/movement/fans.ts";
import { gapOf } from "../../rules/movement/lines.ts";
import { ALL_AROUND, type Ray, View } from "../../rules/movement/rays.ts";
import { zoneStepCost } from "../../rules/movement/zones.ts";
import { type Borders, bordersAmong, isAtHeight, type Patch, patchesOf } from "./patches.ts";
import { SHORT_OF } from "./walls.ts";

type Region = RegionDocument.Implementation;

/** As much of a way as the allowance covers, in pixels, and what the turn has spent by then. */
interface Stretch {
  length: number;
  spent: number;
}

export interface Ground extends Pick<Borders, "cornersAfter"> {
  /** All that the token's move could cover. */
  whole: View;
  /** What the allowance could cover from a bend, and how much of any one way it does. */
  seenFrom(arrival: Arrival): {
    view: View;
    borderBends: Bend[];
    leastTo: (point: Pixel) => number;
    follow: (ray: Ray, most: number) => Stretch;
  };
}

/** What straight ways cost a token over a scene's terrain and Zones. Foundry is asked once for each kind of terrain. */
export function groundFor({ token, allowance, covered }: TokenBudget, scene: Scene.Implementation): Ground {
  const [origin, { grid, dimensions }] = [standingPoint(token), scene];
  const { x, y } = token.getCenterPoint(origin);
  const rough = terrainRegionsOf(token, origin);
  const zones = zonesOf(scene).filter(({ region }) => spansLevel(region, levelOf(token)));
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
  const openRate = rateIn([]);
  const rateOn = (inside: readonly Patch[]): number =>
    inside.every(({ zone }) => zone)
      ? openRate
      : rateIn([...new Set(inside.filter(({ zone }) => !zone).map(({ region }) => region))]);
  const drawn = patchesOf(token, origin, zones, rough);
  // Nothing is cheaper to cross than a Zone, and next to that all the easy terrain at once.
  const leastRate = rateIn(rough.filter((region) => rateIn([region]) < openRate));
  const leastCost = Math.min(...zones.map(({ cost }) => cost));
  const acrossZone = Math.max(
    0,
    ...drawn.map(({ zone, radius }) => (zone ? 2 * radius + SEAM / leastRate : 0)),
  );
  /** The most pixels that are left to a move, if it enters at most some more Zones. */
  const rangeAfter = (spent: number, entered: number = Infinity): number => {
    const left = Math.max(0, allowance - spent);
    const more = Math.min(entered, leastCost > 0 ? Math.floor(left / leastCost + 1e-6) : Infinity);
    const gained = more * Math.max(0, acrossZone - leastCost / leastRate) || 0;
    const range = leastRate > 0 ? left / leastRate + acrossZone + gained : Infinity;
    return Math.min(dimensions.width + dimensions.height, range);
  };
  const whole = new View({ x, y }, ALL_AROUND, rangeAfter(covered));

  const patches = drawn.filter(
    (patch) => whole.holds(patch.center, patch.radius) && isAtHeight(token, origin, patch),
  );
  const { placeOf, bendsAmong, cornersAfter } = bordersAmong(patches, grid, origin.elevation);

  const zoneOn = (inside: readonly Patch[] = []): DrawnZone | null => {
    let first: DrawnZone | null = null;
    for (const { zone } of inside)
      if (zone && (!first || zones.indexOf(zone) < zones.indexOf(first))) first = zone;
    return first;
  };

  const seenFrom: Ground["seenFrom"] = ({ bend, spent: spentThere, sector }) => {
    // Each Zone has bends of its own, so from one at a border the ways need only lead into the next.
    const view = new View(bend.point, sector, rangeAfter(spentThere, bend.isBorder ? 0 : Infinity));
    const near = patches.filter(({ center, radius }) => view.holds(center, radius));
    const start = placeOf(bend.point);
    const leastTo = (point: Pixel): number => {
      if (zones.length === 0) return spentThere + leastRate * gapOf(bend.point, point);
      const { center, radius, zone } = placeOf(point);
      if (zone && zone === start.zone) return spentThere;
      // A way crosses the open ground between the two places, or some third Zone. Saving a few pixels is not worth a look.
      const open =
        leastRate * Math.max(2 * PIXEL_LEEWAY, gapOf(start.center, center) - start.radius - radius);
      const least = spentThere + (zone?.cost ?? 0) + (zone && open < SEAM ? 0 : Math.min(leastCost, open));
      return isInAllowance(least, allowance) ? least : Infinity;
    };
    const follow = (ray: Ray, most: number): Stretch => {
      const pieces = piecesOf(ray, most, near);
      let [spent, before, from] = [spentThere, 0, start.zone];
      for (const [index, { end, inside }] of pieces.entries()) {
        const open = (end - before) * rateOn(inside) || 0;
        const zone: DrawnZone | null =
          zoneOn(inside) ?? (from && open < SEAM ? zoneOn(pieces[index + 1]?.inside) : null);
        const amount = zoneStepCost(from, zone, open);
        if (!isInAllowance(spent + amount, allowance)) {
          // A Zone is entered whole or not at all.
          const part =
            zone || amount === Infinity ? -SHORT_OF : ((end - before) * (allowance - spent)) / amount;
          return { length: Math.max(0, before + part), spent: allowance };
        }
        spent += amount;
        before = end;
        from = zone;
      }
      return { length: most, spent };
    };
    return { view, borderBends: bendsAmong(near, start.zone), leastTo, follow };
  };

  return { whole, cornersAfter, seenFrom };
}
