import type { TokenBudget } from "../queries/movement/budget.ts";
import type { Crowd } from "../queries/movement/crowd.ts";
import { type DrawnZone, worthOfUnit, zoneAt, zonesOf } from "../queries/movement/scene.ts";
import { previewPath, stepCosts } from "../queries/movement/terrain.ts";
import { arrivesAt, displaced, standingPoint, type Waypoint } from "../queries/movement/waypoints.ts";
import { type Body, bodyAt } from "../queries/space/bodies.ts";
import { edgesOf, wallsOn } from "../queries/space/distance.ts";
import { levelOf } from "../queries/space/levels.ts";
import type { Pixel } from "../rules/combat/facing.ts";
import {
  CELLS_LEFT,
  type Footing,
  OPEN_GROUND,
  type Passage,
  passageOver,
} from "../rules/movement/figures.ts";
import {
  type Cell,
  cellKey,
  type Heading,
  type MovementGrid,
  type StepCost,
} from "../rules/movement/reach.ts";
import { zoneStepCost } from "../rules/movement/zones.ts";
import { mayMeet, type Obstacles, obstaclesTo } from "./obstacles.ts";

/** A direction, with what a step in it costs on open ground after an even and an odd number of diagonals. */
interface CostedDirection extends Heading {
  costs: [number, number];
}

function parityOf({ i, j }: Cell): number {
  return 2 * (i & 1) + (j & 1);
}

function plainCost({ costs }: CostedDirection, odd: boolean): number {
  return costs[odd ? 1 : 0];
}

/**
 * A scene's grid as one token meets it. Open ground is costed once for each direction, and Foundry is asked
 * about single steps only near walls and terrain.
 */
export class TokenGrid implements MovementGrid<CostedDirection> {
  /** The cell that stands for the token: the first that it covers. */
  readonly start: Cell;
  readonly range: foundry.grid.BaseGrid.OffsetRange;
  readonly #budget: TokenBudget;
  readonly #scene: Scene.Implementation;
  readonly #origin: Waypoint;
  readonly #obstacles: Obstacles;
  readonly #crowd: Crowd | null;
  readonly #isLarge: boolean;
  readonly #overOpenGround: Passage;
  /** By the token's first cell, where it would be engaged. */
  readonly #engaged: Map<number, Body> = new Map();
  /** From the center of the token's first cell to its corner, and to its own center. */
  readonly #toCorner: Pixel;
  readonly #toCenter: Pixel;
  readonly #zones: DrawnZone[];
  readonly #zoneByCell: Map<number, DrawnZone | null> = new Map();
  /** Where Foundry put the token on entering a cell. A center on a wall is shifted to the side that it came from. */
  readonly #arrivals: Map<number, Pixel> = new Map();
  /** The neighbors of a hex depend on whether its row and column are odd. */
  readonly #directions: CostedDirection[][] = [];
  /** From its first cell to each that the token or its mount covers, likewise. */
  readonly #footprints: Cell[][] = [];

  constructor(budget: TokenBudget, scene: Scene.Implementation, crowd: Crowd | null) {
    const { token } = budget;
    const standing = standingPoint(token);
    const { x, y } = token.getSnappedPosition(standing);
    this.#budget = budget;
    this.#scene = scene;
    this.#crowd = crowd;
    this.#isLarge = standing.width > 1 || standing.height > 1;
    this.#overOpenGround = passageOver(OPEN_GROUND, CELLS_LEFT[budget.freedom]);
    this.#origin = { ...standing, x, y };
    this.start = token.getOccupiedGridSpaceOffsets(standing)[0] ?? scene.grid.getOffset({ x, y });
    const [first, center] = [scene.grid.getCenterPoint(this.start), token.getCenterPoint(this.#origin)];
    this.#toCorner = { x: x - first.x, y: y - first.y };
    this.#toCenter = { x: center.x - first.x, y: center.y - first.y };
    const walls = [...edgesOf(scene), ...wallsOn(scene, levelOf(token))];
    this.#obstacles = obstaclesTo(token, scene.grid, Math.max(token.width, token.height), walls);
    this.range = scene.grid.getOffsetRange(scene.dimensions.rect);
    this.#zones = zonesOf(scene);
  }

  #shifted({ i, j }: Cell, shift: Pixel): Pixel {
    const { x, y } = this.#scene.grid.getCenterPoint({ i, j });
    return { x: Math.round(x + shift.x), y: Math.round(y + shift.y) };
  }

  /** Where the token stands when its first cell is `cell`. */
  #waypointAt(cell: Cell): Waypoint {
    const { x, y } = this.#shifted(cell, this.#toCorner);
    return { ...this.#origin, x, y };
  }

  /** The cells that the token covers at any of some first cells. */
  cellsCovered(cells: Cell[]): Cell[] {
    const { token } = this.#budget;
    return this.#isLarge
      ? cells.flatMap((cell) => token.getOccupiedGridSpaceOffsets(this.#waypointAt(cell)))
      : cells;
  }

  /** Those of `cellsCovered` in which a foe would engage the token. Ask this after the search. */
  cellsEngaged(cells: Cell[]): Cell[] {
    if (this.#engaged.size === 0) return [];
    const engaged: Cell[] = [];
    for (const { i, j } of cells) {
      const body = this.#engaged.get(cellKey(i, j));
      if (!body) continue;
      const isInFront = (cell: Cell): boolean =>
        !this.#isLarge || !!this.#crowd?.footingOf({ ...body, cells: [cell] }).engaged;
      engaged.push(...body.cells.filter(isInFront));
    }
    return engaged;
  }

  passageAt(cell: Cell): Passage {
    const footing = this.#footingAt(cell);
    const cellsLeft = CELLS_LEFT[this.#budget.freedom];
    if (cell.i === this.start.i && cell.j === this.start.j) return { mayEnd: true, mayGoOn: cellsLeft > 0 };
    return footing === OPEN_GROUND ? this.#overOpenGround : passageOver(footing, cellsLeft);
  }

  #bodyAt(cell: Cell, { grid, body }: Crowd): Body {
    return this.#isLarge
      ? bodyAt(this.#budget.token, grid, this.#waypointAt(cell))
      : { ...body, cells: [cell], center: this.#shifted(cell, this.#toCenter) };
  }

  #footingAt(cell: Cell): Footing {
    const crowd = this.#crowd;
    if (!crowd) return OPEN_GROUND;
    const footprint = (this.#footprints[parityOf(cell)] ??= crowd
      .bodiesAt(this.#bodyAt(cell, crowd))
      .flatMap(({ cells }) => cells.map(({ i, j }) => ({ i: i - cell.i, j: j - cell.j }))));
    if (crowd.isOpenAt(cell, footprint)) return OPEN_GROUND;
    const body = this.#bodyAt(cell, crowd);
    const footing = crowd.footingOf(body);
    if (footing.engaged) this.#engaged.set(cellKey(cell.i, cell.j), body);
    return footing;
  }

  directions({ i, j }: Cell): CostedDirection[] {
    return (this.#directions[parityOf({ i, j })] ??= this.#scene.grid
      .getAdjacentOffsets({ i, j })
      .map((to) => {
        const costs = this.#thereAndBack(this.#waypointAt({ i, j }), this.#waypointAt(to));
        return { i: to.i - i, j: to.j - j, costs, alternates: Math.abs(costs[0] - costs[1]) > 1e-6 };
      }));
  }

  #thereAndBack(from: Waypoint, to: Waypoint): [number, number] {
    const { token, walked } = this.#budget;
    const worth = worthOfUnit(this.#scene);
    const [there = 0, back = 0] = stepCosts(token, [...walked, displaced(from), to, from]).slice(-2);
    return [there * worth, back * worth];
  }

  costFrom(from: Cell): StepCost<CostedDirection> {
    const [walls, isRough] = [this.#obstacles.wallsNear(from), this.#obstacles.terrainNear(from)];
    if (!walls && !isRough && this.#zones.length === 0) return plainCost;
    const center = this.#shifted(from, this.#toCenter);
    return (direction, odd, toBeat) => {
      const to = { i: from.i + direction.i, j: from.j + direction.j };
      const [here, there, plain] = [this.#zoneOf(from), this.#zoneOf(to), plainCost(direction, odd)];
      if (!isRough) {
        const cost = zoneStepCost(here, there, plain);
        if (cost >= toBeat - 1e-9 || !walls || !mayMeet(walls, center, this.#shifted(to, this.#toCenter)))
          return cost;
      }
      const difficulty = this.#difficulty(from, to);
      return difficulty === Infinity ? Infinity : zoneStepCost(here, there, plain * difficulty);
    };
  }

  /** How many times more a step costs than on open ground. */
  #difficulty(from: Cell, to: Cell): number {
    const { token } = this.#budget;
    const aim = this.#waypointAt(to);
    const bare = [{ ...this.#waypointAt(from), ...this.#arrivals.get(cellKey(from.i, from.j)) }, aim];
    const path = previewPath(token, bare);
    if (!arrivesAt(path, aim)) return Infinity;
    const { x, y } = path.at(-1) ?? aim;
    this.#arrivals.set(cellKey(to.i, to.j), { x, y });
    if (!path.some(({ terrain }) => terrain)) return 1;
    const costOf = (step: Waypoint[]): number => stepCosts(token, step).reduce((sum, cost) => sum + cost);
    return costOf(path) / (costOf(bare) || 1);
  }

  #zoneOf(cell: Cell): DrawnZone | null {
    if (this.#zones.length === 0) return null;
    const key = cellKey(cell.i, cell.j);
    if (!this.#zoneByCell.has(key))
      this.#zoneByCell.set(key, zoneAt(this.#budget.token, this.#waypointAt(cell), this.#zones));
    return this.#zoneByCell.get(key) ?? null;
  }
}
