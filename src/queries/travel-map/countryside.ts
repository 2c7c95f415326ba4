import { CountryData } from "../../data/country.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import type { Country, Leg } from "../../rules/journey/route.ts";
import { pointBetween, cutsOf, type Line } from "../../rules/movement/lines.ts";
import { bordersOfRegion, firstAt, regionsWith } from "../movement/scene.ts";
import { levelOf, spansLevel } from "../space/levels.ts";
import { isKnown } from "../space/sight.ts";
import { kmPerSceneUnit } from "./party-token.ts";

interface Tract {
  region: RegionDocument.Implementation;
  country: Country;
}

/** Ground outside every Region: a road with nothing at hand. */
const OPEN_ROAD: Country = {};

/** The country of a travel map, where one token would meet it. */
export class Countryside {
  readonly scene: Scene.Implementation;
  /** Smallest first. */
  readonly tracts: Tract[];
  /** Those of the tracts. On a grid there are none, since a whole cell goes by its center. */
  readonly borders: Line[];
  readonly #elevation: number;

  /** A player's leaves out hidden Regions and encounter tables. */
  constructor(token: TokenDocument.Implementation) {
    const asPlayers = !game.user.isGM;
    this.scene = token.parent as Scene.Implementation;
    this.#elevation = token._source.elevation;
    this.tracts = regionsWith(this.scene, CountryData)
      .filter(({ region }) => spansLevel(region, levelOf(token)) && !(asPlayers && region.hidden))
      .map(({ region, data: { terrain, water, grazing, forage, inn, encounters } }) => {
        const table = encounters && !asPlayers ? { encounters } : {};
        return { region, country: { terrain, water, grazing, forage, inn, ...table } };
      });
    this.borders = this.scene.grid.isGridless
      ? this.tracts.flatMap(({ region }) => bordersOfRegion(region))
      : [];
  }

  /** Whether the user has seen or explored a point. Foundry tells that only of the scene in view. */
  knows({ x, y }: Pixel): boolean {
    if (this.scene !== canvas.scene) return game.user.isGM || !this.scene.tokenVision;
    return isKnown({ x, y, elevation: this.#elevation });
  }

  /** The smallest Region at a point decides. Land that the user has not explored is taken for open road. */
  at(point: Pixel): Country {
    const spot = { x: point.x, y: point.y, elevation: this.#elevation };
    const tract = firstAt(spot, this.tracts);
    return tract && this.knows(spot) ? tract.country : OPEN_ROAD;
  }

  /** On a grid, a whole cell goes by its center. */
  around({ x, y }: Pixel): Country {
    const { grid } = this.scene;
    return this.at(grid.isGridless ? { x, y } : grid.getCenterPoint({ x, y }));
  }

  /** The kilometers from the start of a path to each of its points, as Foundry measures them. */
  measure(points: readonly Pixel[]): number[] {
    const { waypoints } = this.scene.grid.measurePath(
      points.map(({ x, y }) => ({ x, y })),
      {},
    );
    const worth = kmPerSceneUnit(this.scene);
    return waypoints.map(({ distance }) => distance * worth);
  }

  /** The legs of one step of `km`. On a grid it goes by the cell entered, and otherwise by each border. */
  legsOf(from: Pixel, to: Pixel, km: number, borders: readonly Line[] = this.borders): Leg[] {
    if (km <= 0) return [];
    if (!this.scene.grid.isGridless) return [{ km, ...this.around(to) }];
    const cuts = cutsOf(from, to, borders);
    return cuts.slice(1).map((end, index) => {
      const start = cuts[index] ?? 0;
      return { km: km * (end - start), ...this.at(pointBetween(from, to, (start + end) / 2)) };
    });
  }
}
