import type { TokenBudget } from "../../queries/movement/budget.ts";
import { SEAM } from "../../queries/movement/path-cost.ts";
import {
  bordersOfRegion,
  type DrawnZone,
  worthOfUnit,
  zoneAt,
  zonesOf,
} from "../../queries/movement/scene.ts";
import { inTerrain, stepCosts, terrainRegionsOf } from "../../queries/movement/terrain.ts";
import { standingPoint, type Waypoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { isInAllowance } from "../../rules/movement/allowance.ts";
import { type Bend, bendsAround, type Source } from "../../rules/movement/fans.ts";
import { between, distanceTo, gapOf, type Line, piecesOf, toward } from "../../rules/movement/lines.ts";
import { costAmongZones } from "../../rules/movement/zones.ts";
import { SHORT_OF } from "./walls.ts";

type Region = RegionDocument.Implementation;

/** In cells: the most between two points of a border at which a way may bend. */
const BEND_SPACING = 2;

function cutUp(side: Line, spacing: number): Line[] {
  const count = Math.ceil(gapOf(...side) / spacing);
  const at = (cut: number): Pixel => (cut === count ? side[1] : between(...side, cut / count));
  return Array.from({ length: count }, (_, cut) => [at(cut), at(cut + 1)]);
}

/** What straight ways cost a token over a scene's terrain and Zones. Foundry is asked once for each kind of ground. */
export class Ground {
  readonly bends: Bend[];
  readonly #budget: TokenBudget;
  readonly #scene: Scene.Implementation;
  readonly #origin: Waypoint;
  readonly #center: Pixel;
  readonly #rough: Region[];
  readonly #zones: DrawnZone[];
  /** Where the token's center is as the token enters or leaves a Region. */
  readonly #borders: Line[];
  readonly #rates: Map<string, number> = new Map();

  constructor(budget: TokenBudget, scene: Scene.Implementation) {
    const { token } = budget;
    this.#budget = budget;
    this.#scene = scene;
    this.#origin = standingPoint(token);
    this.#center = token.getCenterPoint(this.#origin);
    this.#rough = terrainRegionsOf(token, this.#origin);
    this.#zones = zonesOf(scene);
    // A token is in a Zone if its center is, and in terrain if any of its test points is.
    const { x: centerX, y: centerY } = this.#center;
    const ofTerrain = token.getContainmentTestPoints(this.#origin).flatMap((point) => {
      const shift = ({ x, y }: Pixel): Pixel => ({ x: x + centerX - point.x, y: y + centerY - point.y });
      return this.#rough.flatMap(bordersOfRegion).map(([from, to]): Line => [shift(from), shift(to)]);
    });
    this.#borders = [...ofTerrain, ...this.#zones.flatMap(({ region }) => bordersOfRegion(region))];
    const cuts = this.#borders.flatMap((side) => cutUp(side, BEND_SPACING * scene.grid.size));
    this.bends = bendsAround(cuts, PIXEL_LEEWAY).map(({ x, y }) => ({ x, y }));
  }

  /** The Zone at a point, and what a pixel of open ground costs there. */
  #groundAt({ x, y }: Pixel): { zone: DrawnZone | null; rate: number } {
    const { token } = this.#budget;
    const [origin, center, { size }] = [this.#origin, this.#center, this.#scene.grid];
    const here = { ...origin, x: origin.x + x - center.x, y: origin.y + y - center.y };
    const regions = this.#rough.filter((region) => token.testInsideRegion(region, here));
    const key = regions.map(({ id }) => id).join();
    if (!this.#rates.has(key)) {
      const [, cost = 0] = stepCosts(token, [
        origin,
        inTerrain(token, { ...origin, x: origin.x + size }, regions),
      ]);
      this.#rates.set(key, (cost * worthOfUnit(this.#scene)) / size);
    }
    return { zone: zoneAt(token, here, this.#zones), rate: this.#rates.get(key) ?? 0 };
  }

  /** The most pixels that the allowance covers from a source. `follow` gives those of one way, and their cost. */
  seenFrom(source: Source): {
    range: number;
    follow: (angle: number, length: number) => { length: number; spent: number };
  } {
    const { allowance } = this.#budget;
    const { zone, rate } = this.#groundAt(source);
    const { width, height } = this.#scene.dimensions;
    const [across, even] = [width + height, zone ? Infinity : Math.max(0, allowance - source.spent) / rate];
    if (!zone && this.#borders.every((border) => distanceTo(source, border) > even)) {
      const follow = (_angle: number, length: number): { length: number; spent: number } => ({
        length,
        spent: source.spent + length * rate,
      });
      return { range: Math.min(even, across), follow };
    }
    return { range: across, follow: (angle, length) => this.#follow(source, zone, angle, length) };
  }

  #follow(
    source: Source,
    from: DrawnZone | null,
    angle: number,
    most: number,
  ): { length: number; spent: number } {
    const steps = piecesOf(source, toward(source, angle, most), this.#borders).map(({ share, middle }) => {
      const { zone, rate } = this.#groundAt(middle);
      return { zone, amount: share * most * rate || 0, pixels: share * most, free: false };
    });
    let [length, { spent }] = [0, source];
    for (const { zone, amount, pixels } of costAmongZones(
      [{ zone: from, amount: 0, pixels: 0, free: true }, ...steps],
      SEAM,
    )) {
      const { allowance } = this.#budget;
      if (!isInAllowance(spent + amount, allowance)) {
        // A Zone is entered whole or not at all.
        const part = zone || amount === Infinity ? -SHORT_OF : (pixels * (allowance - spent)) / amount;
        return { length: Math.max(0, length + part), spent: allowance };
      }
      [length, spent] = [length + pixels, spent + amount];
    }
    return { length: most, spent };
  }
}
