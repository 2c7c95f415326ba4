import { activeRuleset } from "../data/ruleset-setting.ts";
import { ZoneData } from "../data/zone.ts";
import type { TokenBudget } from "../documents/movement/budget.ts";
import { type DrawnZone, zoneAt, zonesOf } from "../documents/movement/scene.ts";
import {
  displaced,
  standingPoint,
  stepCosts,
  type Waypoint,
  previewPath,
} from "../documents/movement/waypoints.ts";
import { type Board, type Cell, cellKey, type Direction } from "../rules/movement/reach.ts";
import { unitWorth } from "../rules/movement/scale.ts";
import { zoneStepCost } from "../rules/movement/zones.ts";

type Bounds = Pick<PIXI.Rectangle, "x" | "y" | "width" | "height">;

/** A direction, with what a step in it costs on open ground after an even and an odd number of diagonals. */
interface PricedDirection extends Direction {
  costs: [number, number];
}

/** The cells from which one step may meet a wall, terrain or the scene's edge. */
function eventfulCells(token: TokenDocument.Implementation, scene: Scene.Implementation): Set<number> {
  const { width, height } = scene.dimensions;
  const edges = [
    [0, 0, width, 0],
    [0, 0, 0, height],
    [width, 0, width, height],
    [0, height, width, height],
  ];
  const lines = [...edges, ...scene.walls.map(({ c }) => c)].map(
    ([x = 0, y = 0, toX = 0, toY = 0]): Bounds => ({
      x: Math.min(x, toX),
      y: Math.min(y, toY),
      width: Math.abs(toX - x),
      height: Math.abs(toY - y),
    }),
  );
  const regions = scene.regions.filter(({ behaviors }) =>
    behaviors.some(({ system }) => !(system instanceof ZoneData)),
  );
  const margin = scene.grid.size * Math.max(1, token.width, token.height);
  const cells = new Set<number>();
  for (const { x, y, width, height } of [...lines, ...regions.map(({ bounds }) => bounds)]) {
    const around = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
    const [top, left, bottom, right] = scene.grid.getOffsetRange(around);
    for (let i = top; i < bottom; i++) for (let j = left; j < right; j++) cells.add(cellKey(i, j));
  }
  return cells;
}

/**
 * A scene's grid as one token meets it. Open ground is priced once for each direction, and Foundry is asked
 * about single steps only near walls and terrain.
 */
export class TokenBoard implements Board<PricedDirection> {
  /** The cell that stands for the token: the first that it covers. */
  readonly start: Cell;
  readonly #budget: TokenBudget;
  readonly #scene: Scene.Implementation;
  readonly #origin: Waypoint;
  readonly #eventful: Set<number>;
  readonly #range: foundry.grid.BaseGrid.OffsetRange;
  readonly #zones: DrawnZone[];
  readonly #zoneByCell: Map<number, DrawnZone | null> = new Map();
  /** The neighbors of a hex depend on whether its row and column are odd. */
  readonly #directions: PricedDirection[][] = [];

  constructor(budget: TokenBudget, scene: Scene.Implementation) {
    const { token } = budget;
    const standing = standingPoint(token);
    const { x, y } = token.getSnappedPosition(standing);
    this.#budget = budget;
    this.#scene = scene;
    this.#origin = { ...standing, x, y };
    this.start = token.getOccupiedGridSpaceOffsets(standing)[0] ?? scene.grid.getOffset({ x, y });
    this.#eventful = eventfulCells(token, scene);
    this.#range = scene.grid.getOffsetRange(scene.dimensions.rect);
    this.#zones = zonesOf(scene);
  }

  /** Where the token stands when its first cell is `cell`. */
  waypointAt({ i, j }: Cell): Waypoint {
    const { grid } = this.#scene;
    const [from, to] = [grid.getCenterPoint(this.start), grid.getCenterPoint({ i, j })];
    const { x, y } = this.#origin;
    return { ...this.#origin, x: Math.round(x + to.x - from.x), y: Math.round(y + to.y - from.y) };
  }

  directions({ i, j }: Cell): PricedDirection[] {
    return (this.#directions[2 * (i & 1) + (j & 1)] ??= this.#scene.grid
      .getAdjacentOffsets({ i, j })
      .map((to) => {
        const costs = this.#thereAndBack(this.waypointAt({ i, j }), this.waypointAt(to));
        return { i: to.i - i, j: to.j - j, costs, alternates: Math.abs(costs[0] - costs[1]) > 1e-6 };
      }));
  }

  #thereAndBack(from: Waypoint, to: Waypoint): [number, number] {
    const { token, trail, scale } = this.#budget;
    const worth = unitWorth(this.#scene.grid, scale, activeRuleset().metric);
    const [there = 0, back = 0] = stepCosts(token, [...trail, displaced(from), to, from]).slice(-2);
    return [there * worth, back * worth];
  }

  cost(from: Cell, direction: PricedDirection, odd: boolean): number {
    const plain = direction.costs[odd ? 1 : 0];
    const eventful = this.#eventful.has(cellKey(from.i, from.j));
    if (!eventful && this.#zones.length === 0) return plain;
    const to = { i: from.i + direction.i, j: from.j + direction.j };
    const difficulty = eventful ? this.#difficulty(from, to) : 1;
    return difficulty === Infinity
      ? Infinity
      : zoneStepCost(this.#zoneOf(from), this.#zoneOf(to), plain * difficulty);
  }

  /** How many times dearer a step is than on open ground. */
  #difficulty(from: Cell, to: Cell): number {
    const { token } = this.#budget;
    const [top, left, bottom, right] = this.#range;
    if (to.i < top || to.i >= bottom || to.j < left || to.j >= right) return Infinity;
    const bare = [this.waypointAt(from), this.waypointAt(to)];
    const [path, isBlocked] = previewPath(token, bare);
    if (isBlocked) return Infinity;
    if (!path.some(({ terrain }) => terrain)) return 1;
    const costOf = (step: Waypoint[]): number => stepCosts(token, step).reduce((sum, cost) => sum + cost);
    return costOf(path) / (costOf(bare) || 1);
  }

  #zoneOf(cell: Cell): DrawnZone | null {
    if (this.#zones.length === 0) return null;
    const key = cellKey(cell.i, cell.j);
    if (!this.#zoneByCell.has(key))
      this.#zoneByCell.set(key, zoneAt(this.#budget.token, this.waypointAt(cell), this.#zones));
    return this.#zoneByCell.get(key) ?? null;
  }
}
