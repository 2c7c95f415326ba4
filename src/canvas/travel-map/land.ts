import { previewPath } from "../../queries/movement/terrain.ts";
import { arrivesAt, standingPoint, type Waypoint } from "../../queries/movement/waypoints.ts";
import { wallsOn } from "../../queries/space/distance.ts";
import { levelOf } from "../../queries/space/levels.ts";
import { isSightLimited } from "../../queries/space/sight.ts";
import { Countryside } from "../../queries/travel-map/countryside.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import type { Country, Route } from "../../rules/journey/route.ts";
import { crossingOf, isInBounds, type Line } from "../../rules/movement/lines.ts";
import { type Cell, cellKey } from "../../rules/movement/reach.ts";
import type { Land, Link, RangeCell } from "../../rules/travel-map/range.ts";
import { indexByCell, mayMeet, type Obstacles, obstaclesTo } from "../obstacles.ts";

export interface MapCell extends RangeCell, Cell {
  center: Pixel;
  corners: Pixel[];
  country: Country;
  neighbors?: MapCell[];
  from?: Link<MapCell>[];
  into?: Link<MapCell>[];
}

/** A map without a grid is searched in at most about so many squares. */
const SQUARES = 2500;
/** Its steps include the knight's moves, or a range would come out as an octagon. */
const SQUARE_STEPS = [-2, -1, 0, 1, 2]
  .flatMap((i) => [-2, -1, 0, 1, 2].map((j) => ({ i, j })))
  .filter(({ i, j }) => Math.abs(i) === 1 || Math.abs(j) === 1);

/** The cells of a travel map that the user knows. Each is looked at when a search first comes to it, and then kept. */
export class MapLand {
  readonly token: TokenDocument.Implementation;
  readonly #countryside: Countryside;
  readonly #grid: foundry.grid.BaseGrid;
  readonly #obstacles: Obstacles;
  readonly #bordersNear: (cell: Cell) => Line[] | undefined;
  readonly #cells: Map<number, MapCell | null> = new Map();
  /** From the center of a square to a corner, on a map without a grid. */
  readonly #cornerKm: number;
  readonly #inns: MapCell[];
  /** By the rows and columns that a step spans. */
  readonly #lengths: Map<number, number> = new Map();
  /** By country and length. Most steps cross no border, and so can share their one leg. */
  readonly #routes: Map<Country, Map<number, Route>> = new Map();

  constructor(token: TokenDocument.Implementation) {
    this.token = token;
    this.#countryside = new Countryside(token);
    const { grid, dimensions } = this.#countryside.scene;
    const { width, height } = dimensions.sceneRect;
    const size = Math.ceil(Math.max(Math.sqrt((width * height) / SQUARES), grid.size / 4));
    this.#grid = grid.isGridless
      ? new foundry.grid.SquareGrid({ size, diagonals: CONST.GRID_DIAGONALS.EXACT })
      : grid;
    this.#obstacles = obstaclesTo(token, this.#grid, 3, wallsOn(token.parent, levelOf(token)));
    this.#bordersNear = indexByCell(this.#grid, this.#countryside.borders, 2);
    const corner = { x: size / 2, y: size / 2 };
    this.#cornerKm = this.#countryside.measure([{ x: 0, y: 0 }, corner])[1] ?? 0;
    this.#inns = this.#countryside.tracts
      .flatMap(({ region, country }) => (country.inn ? this.#cellsAround(region.bounds) : []))
      .filter(({ country }) => country.inn);
  }

  #cellsAround(bounds: PIXI.Rectangle): MapCell[] {
    const [top, left, bottom, right] = this.#grid.getOffsetRange(bounds);
    const cells: (MapCell | null)[] = [];
    for (let i = top; i < bottom; i++) for (let j = left; j < right; j++) cells.push(this.#cellAt({ i, j }));
    return cells.filter((cell) => !!cell);
  }

  #cellAt({ i, j }: Cell): MapCell | null {
    const known = this.#cells.get(cellKey(i, j));
    if (known !== undefined) return known;
    const center = this.#grid.getCenterPoint({ i, j });
    const isOnMap = isInBounds(center, this.#countryside.scene.dimensions.sceneRect);
    const cell = isOnMap && this.#countryside.knows(center) ? this.#survey({ i, j }, center) : null;
    this.#cells.set(cellKey(i, j), cell);
    return cell;
  }

  #survey({ i, j }: Cell, center: Pixel): MapCell {
    const [corners, country] = [this.#grid.getVertices({ i, j }), this.#countryside.at(center)];
    const spread = this.#countryside.scene.grid.isGridless
      ? this.#spreadOf({ i, j }, country, corners)
      : undefined;
    return { i, j, index: this.#cells.size, center, corners, country, spread };
  }

  /** A border may run through a square, so each country in it counts for the whole way to a corner. */
  #spreadOf(cell: Cell, country: Country, corners: readonly Pixel[]): Route {
    if (!this.#bordersNear(cell) && !isSightLimited()) return this.#routeThrough(country, this.#cornerKm);
    const countries = new Set([country, ...corners.map((corner) => this.#countryside.at(corner))]);
    return [...countries].flatMap((each) => this.#routeThrough(each, this.#cornerKm));
  }

  #routeThrough(country: Country, km: number): Route {
    const known = this.#routes.get(country)?.get(km);
    if (known) return known;
    const route = [{ km, ...country }];
    this.#routes.set(country, new Map(this.#routes.get(country)).set(km, route));
    return route;
  }

  #neighborsOf(cell: MapCell): MapCell[] {
    if (cell.neighbors) return cell.neighbors;
    const { i, j } = cell;
    const offsets = this.#countryside.scene.grid.isGridless
      ? SQUARE_STEPS.map((step) => ({ i: i + step.i, j: j + step.j }))
      : this.#grid.getAdjacentOffsets({ i, j });
    return (cell.neighbors = offsets.map((offset) => this.#cellAt(offset)).filter((each) => !!each));
  }

  /** Some grids count diagonals as 1 and 2 by turns. A step is measured there and back, and the longer counts. */
  #lengthOf(from: MapCell, to: MapCell): number {
    const key = cellKey(to.i - from.i, to.j - from.j);
    if (!this.#lengths.has(key)) {
      const [, there = 0, back = 0] = this.#countryside.measure([from.center, to.center, from.center]);
      this.#lengths.set(key, Math.max(there, back - there));
    }
    return this.#lengths.get(key) ?? 0;
  }

  /** Whether Foundry lets the token from one point to another, which lie around `near`. */
  #isOpen(near: Cell, from: Pixel, to: Pixel): boolean {
    const walls = this.#obstacles.wallsNear(near);
    if (!this.#obstacles.terrainNear(near) && !(walls && mayMeet(walls, from, to))) return true;
    const [standing, { width, height }] = [standingPoint(this.token), this.token.getSize()];
    const around = ({ x, y }: Pixel): Waypoint => ({
      ...standing,
      x: Math.round(x - width / 2),
      y: Math.round(y - height / 2),
    });
    return arrivesAt(previewPath(this.token, [around(from), around(to)]), around(to));
  }

  #linksFrom(cell: MapCell): Link<MapCell>[] {
    if (cell.from) return cell.from;
    const borders = this.#bordersNear(cell);
    const isNearObstacle = this.#obstacles.wallsNear(cell) ?? this.#obstacles.terrainNear(cell);
    cell.from = [];
    for (const neighbor of this.#neighborsOf(cell)) {
      if (isNearObstacle && !this.#isOpen(cell, cell.center, neighbor.center)) continue;
      const km = this.#lengthOf(cell, neighbor);
      const legs = borders?.some((border) => crossingOf(cell.center, neighbor.center, border) !== null)
        ? this.#countryside.legsOf(cell.center, neighbor.center, km, borders)
        : this.#routeThrough(neighbor.country, km);
      cell.from.push({ neighbor, legs });
    }
    return cell.from;
  }

  #linksInto(cell: MapCell): Link<MapCell>[] {
    if (cell.into) return cell.into;
    cell.into = [];
    for (const neighbor of this.#neighborsOf(cell)) {
      const legs = this.#linksFrom(neighbor).find((link) => link.neighbor === cell)?.legs;
      if (legs) cell.into.push({ neighbor, legs: legs.length > 1 ? legs.toReversed() : legs });
    }
    return cell.into;
  }

  /** The land around the token as it stands now, or null if it is off the map. */
  aroundToken(): Land<MapCell> | null {
    const { x, y } = this.token.getCenterPoint(standingPoint(this.token));
    const home = this.#cellAt(this.#grid.getOffset({ x, y }));
    if (!home || !this.#isOpen(home, { x, y }, home.center)) return null;
    const [, km = 0] = this.#countryside.measure([{ x, y }, home.center]);
    return {
      start: { neighbor: home, legs: this.#countryside.legsOf({ x, y }, home.center, km) },
      inns: this.#inns,
      linksFrom: (cell) => this.#linksFrom(cell),
      linksInto: (cell) => this.#linksInto(cell),
    };
  }
}
