import type { TokenBudget } from "../../queries/movement/budget.ts";
import { SEAM } from "../../queries/movement/path-cost.ts";
import {
  bordersOfRegion,
  type DrawnZone,
  worthOfUnit,
  zoneHolding,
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

function cutUp(side: Line, { size }: foundry.grid.BaseGrid): Line[] {
  const count = Math.ceil(gapOf(...side) / (BEND_SPACING * size));
  const at = (cut: number): Pixel => (cut === count ? side[1] : between(...side, cut / count));
  return Array.from({ length: count }, (_, cut) => [at(cut), at(cut + 1)]);
}

/** A point beside each joint of a border, on one side of it or the other. A way can go on from there at any angle. */
function besideJoints(border: readonly Line[], side: 1 | -1 = 1): Bend[] {
  return bendsAround(border, side * PIXEL_LEEWAY).map(({ x, y }) => ({ x, y }));
}

/** What straight ways cost a token over a scene's terrain and Zones. Foundry is asked once for each kind of terrain. */
export class Ground {
  readonly bends: Bend[];
  readonly #budget: TokenBudget;
  readonly #scene: Scene.Implementation;
  readonly #origin: Waypoint;
  /** From the token's corner to its center. */
  readonly #half: Pixel;
  readonly #rough: Region[];
  readonly #zones: DrawnZone[];
  /** Where the token's center is as the token enters or leaves a Region. */
  readonly #borders: Line[];
  readonly #rates: Map<string, number> = new Map();

  constructor(budget: TokenBudget, scene: Scene.Implementation) {
    const { token } = budget;
    const origin = standingPoint(token);
    const center = token.getCenterPoint(origin);
    this.#budget = budget;
    this.#scene = scene;
    this.#origin = origin;
    this.#half = { x: center.x - origin.x, y: center.y - origin.y };
    this.#rough = terrainRegionsOf(token, origin);
    this.#zones = zonesOf(scene).filter(({ region }) => spansLevel(region, levelOf(token)));
    // A token is in a Zone if its center is, and in terrain if any of its test points is.
    const ofTerrain = token.getContainmentTestPoints(origin).flatMap((point) => {
      const shift = ({ x, y }: Pixel): Pixel => ({ x: x + center.x - point.x, y: y + center.y - point.y });
      return this.#rough.flatMap(bordersOfRegion).map(([from, to]): Line => [shift(from), shift(to)]);
    });
    this.#borders = [...ofTerrain, ...this.#zones.flatMap(({ region }) => bordersOfRegion(region))];
    this.bends = [
      ...besideJoints(ofTerrain.flatMap((side) => cutUp(side, scene.grid))),
      ...this.#zones.flatMap((zone) => this.#bendsOf(zone)),
    ];
  }

  /** A Zone is free to cross, so a way bends only in its corners, and where it leaves for open ground. */
  #bendsOf(zone: DrawnZone): Bend[] {
    const border = bordersOfRegion(zone.region);
    const within = (wanted: DrawnZone | null, lines: readonly Line[]): Bend[] =>
      [...besideJoints(lines), ...besideJoints(lines, -1)].filter((bend) => this.#zoneAt(bend) === wanted);
    return [
      ...within(zone, border),
      ...within(
        null,
        border.flatMap((side) => cutUp(side, this.#scene.grid)),
      ),
    ];
  }

  #zoneAt({ x, y }: Pixel): DrawnZone | null {
    return zoneHolding({ x, y, elevation: this.#origin.elevation }, this.#zones);
  }

  /** What a pixel costs in the terrain of some Regions, outside every Zone. */
  #rateIn(regions: readonly Region[]): number {
    const key = regions.map(({ id }) => id).join();
    if (!this.#rates.has(key)) {
      const [{ token }, origin, { size }] = [this.#budget, this.#origin, this.#scene.grid];
      const [, cost = 0] = stepCosts(token, [
        origin,
        inTerrain(token, { ...origin, x: origin.x + size }, regions),
      ]);
      this.#rates.set(key, (cost * worthOfUnit(this.#scene)) / size);
    }
    return this.#rates.get(key) ?? 0;
  }

  #rateAt(point: Pixel): number {
    const { x, y } = this.#half;
    const holdsToken = (region: Region): boolean =>
      isInBounds(point, region.bounds, Math.max(x, y)) &&
      this.#budget.token.testInsideRegion(region, { ...this.#origin, x: point.x - x, y: point.y - y });
    return this.#rateIn(this.#rough.filter(holdsToken));
  }

  /** The most pixels that the allowance could cover from a source, and how much of any one way it does. */
  seenFrom(
    source: Pixel,
    spent: number,
  ): { range: number; follow: (angle: number, most: number) => Stretch } {
    const left = Math.max(0, this.#budget.allowance - spent);
    const [zone, rate, { width, height }] = [
      this.#zoneAt(source),
      this.#rateAt(source),
      this.#scene.dimensions,
    ];
    const rangeAt = (perPixel: number): number =>
      Math.min(width + height, perPixel > 0 ? left / perPixel : Infinity);
    if (!zone && this.#borders.every((border) => distanceTo(source, border) > rangeAt(rate)))
      return {
        range: rangeAt(rate),
        follow: (_angle, length) => ({ length, spent: spent + length * rate }),
      };
    // Nothing is cheaper to cross than a Zone, and next to that all the easy terrain at once.
    const easy = this.#rough.filter((region) => this.#rateIn([region]) < this.#rateIn([]));
    const isLastZone = !!zone && left === 0 && this.#zones.every(({ cost }) => cost > 0);
    const range = isLastZone
      ? Math.max(...bordersOfRegion(zone.region).map(([corner]) => gapOf(source, corner)))
      : rangeAt(this.#zones.length > 0 ? 0 : this.#rateIn(easy));
    return { range, follow: (angle, most) => this.#follow(source, spent, zone, angle, most) };
  }

  #follow(source: Pixel, spentThere: number, start: DrawnZone | null, angle: number, most: number): Stretch {
    const { allowance } = this.#budget;
    const aim = toward(source, angle, most);
    const cuts = cutsOf(source, aim, this.#borders);
    const middleOf = (piece: number): Pixel =>
      between(source, aim, ((cuts[piece] ?? 1) + (cuts[piece + 1] ?? 1)) / 2);
    let spent = spentThere;
    for (let piece = 0, from = start; piece < cuts.length - 1; piece++) {
      const before = most * (cuts[piece] ?? 0);
      const pixels = most * (cuts[piece + 1] ?? 1) - before;
      const open = pixels * this.#rateAt(middleOf(piece)) || 0;
      const zone: DrawnZone | null =
        this.#zoneAt(middleOf(piece)) ?? (from && open < SEAM ? this.#zoneAt(middleOf(piece + 1)) : null);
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
  }
}
