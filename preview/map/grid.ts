import { type Bounds, type Point, between, pairs } from "./geometry.ts";

export const GRID_TYPES = { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 };
export const GRID_DIAGONALS = {
  EQUIDISTANT: 0,
  EXACT: 1,
  APPROXIMATE: 2,
  RECTILINEAR: 3,
  ALTERNATING_1: 4,
  ALTERNATING_2: 5,
  ILLEGAL: 6,
};

export interface Offset {
  i: number;
  j: number;
  k?: number;
}
type Place = Point & { elevation?: number };
export type Coordinates = Offset | Place;
export type GridCost<Segment> = (from: Offset, to: Offset, distance: number, segment: Segment) => number;
export type GridWaypoint = Coordinates & { teleport?: boolean; measure?: boolean; cost?: number | null };

export interface Measurement {
  distance: number;
  cost: number;
  spaces: number;
  diagonals: number;
}
export type MeasuredPath = Measurement & { waypoints: Measurement[]; segments: Measurement[] };

export interface GridConfig {
  size: number;
  distance?: number;
  units?: string;
  diagonals?: number;
  columns?: boolean;
  even?: boolean;
}

const NOTHING: Measurement = { distance: 0, cost: 0, spaces: 0, diagonals: 0 };

/** The length, in spaces, of a step along several axes at once, after some earlier diagonals. */
function diagonalLength(rule: number, axes: number, earlier: number): number {
  const alternating = (start: number): number =>
    1 + Math.floor(start + (earlier + 1) / 2) - Math.floor(start + earlier / 2);
  return [1, Math.sqrt(axes), axes > 2 ? 1.75 : 1.5, axes, alternating(0), alternating(0.5)][rule] ?? axes;
}

export abstract class BaseGrid {
  abstract readonly type: number;
  readonly size: number;
  sizeX: number;
  sizeY: number;
  readonly distance: number;
  readonly units: string;
  readonly diagonals: number;

  constructor({ size, distance = 1, units = "", diagonals = 0 }: GridConfig) {
    this.size = this.sizeX = this.sizeY = size;
    this.distance = distance;
    this.units = units;
    this.diagonals = diagonals;
  }

  get isGridless(): boolean {
    return this.type === GRID_TYPES.GRIDLESS;
  }
  get isSquare(): boolean {
    return this.type === GRID_TYPES.SQUARE;
  }
  get isHexagonal(): boolean {
    return this.type > GRID_TYPES.SQUARE;
  }

  abstract getShape(): Point[];
  protected abstract offsetAt(point: Point): Offset;
  protected abstract centerOf(offset: Offset): Point;
  protected abstract stepsBetween(from: Offset, to: Offset): number;

  /** How many axes of the plane a step between neighbors runs along. */
  protected axesOf(from: Offset, to: Offset): number {
    return from.i === to.i && from.j === to.j ? 0 : 1;
  }

  getOffset(coords: Coordinates): Offset {
    if ("i" in coords) {
      const { i, j, k } = coords;
      return k === undefined ? { i, j } : { i, j, k };
    }
    const offset = this.offsetAt(coords);
    if (coords.elevation !== undefined) offset.k = Math.floor(coords.elevation / this.distance + 1e-8);
    return offset;
  }

  getOffsetRange({ x, y, width, height }: Bounds): [number, number, number, number] {
    const [first, last] = [this.offsetAt({ x, y }), this.offsetAt({ x: x + width, y: y + height })];
    const margin = this.isHexagonal ? 1 : 0;
    return [first.i - margin, first.j - margin, last.i + 1 + margin, last.j + 1 + margin];
  }

  getCenterPoint(coords: Coordinates): Place {
    const offset = this.getOffset(coords);
    const center = this.centerOf(offset);
    return offset.k === undefined ? center : { ...center, elevation: offset.k * this.distance };
  }

  getTopLeftPoint(coords: Coordinates): Place {
    const point = this.getCenterPoint(coords);
    if (this.isGridless) return point;
    point.x -= this.sizeX / 2;
    point.y -= this.sizeY / 2;
    return point;
  }

  getVertices(coords: Coordinates): Point[] {
    const center = this.getCenterPoint(coords);
    return this.getShape().map(({ x, y }) => ({ x: center.x + x, y: center.y + y }));
  }

  getAdjacentOffsets(coords: Coordinates): Offset[] {
    const from = this.getOffset(coords);
    const around = (middle: number): number[] => [middle - 1, middle, middle + 1];
    const plane = around(from.i).flatMap((i) => around(from.j).map((j) => ({ i, j })));
    const space =
      from.k === undefined ? plane : around(from.k).flatMap((k) => plane.map((o) => ({ ...o, k })));
    return space.filter((to) => this.testAdjacency(from, to));
  }

  testAdjacency(first: Coordinates, second: Coordinates): boolean {
    const [from, to] = [this.getOffset(first), this.getOffset(second)];
    const rise = Math.abs((to.k ?? 0) - (from.k ?? 0));
    if (this.isGridless || Math.max(this.stepsBetween(from, to), rise) !== 1) return false;
    return this.diagonals !== GRID_DIAGONALS.ILLEGAL || this.axesOf(from, to) + rise === 1;
  }

  getDirectPath(waypoints: Coordinates[]): Offset[] {
    const offsets = waypoints.map((waypoint) => this.getOffset(waypoint));
    if (this.isGridless) return offsets;
    return [...offsets.slice(0, 1), ...pairs(offsets).flatMap(([from, to]) => this.#walk(from, to))];
  }

  #walk(from: Offset, to: Offset): Offset[] {
    const rise = (to.k ?? 0) - (from.k ?? 0);
    const planar = this.stepsBetween(from, to);
    const count = Math.max(planar, Math.abs(rise));
    const [start, end] = [this.centerOf(from), this.centerOf(to)];
    const steps: Offset[] = [];
    for (let step = 1; step <= count; step++) {
      const { x, y } = between(start, end, planar && Math.round((planar * step) / count) / planar);
      // A line along the border of two spaces must fall to one side of it.
      const next = this.offsetAt({ x: x + 1e-4, y: y + 2e-4 });
      if (from.k !== undefined) next.k = from.k + Math.round((rise * step) / count);
      const last = steps.at(-1) ?? from;
      if (this.diagonals === GRID_DIAGONALS.ILLEGAL) {
        if (this.axesOf(last, next) > 1) steps.push({ ...last, j: next.j });
        if (last.k !== next.k && this.axesOf(last, next)) steps.push({ ...next, k: last.k });
      }
      steps.push(next);
    }
    return steps;
  }

  measurePath<Waypoint extends GridWaypoint>(
    waypoints: Waypoint[],
    { cost }: { cost?: GridCost<Waypoint> } = {},
  ): MeasuredPath {
    const total = { ...NOTHING };
    const points = waypoints.length ? [{ ...NOTHING }] : [];
    const segments = pairs(waypoints).map(([from, to]) => {
      const segment = to.measure === false ? { ...NOTHING } : this.#measure(from, to, total.diagonals, cost);
      for (const key of Object.keys(NOTHING) as (keyof Measurement)[]) total[key] += segment[key];
      points.push({ ...total });
      return segment;
    });
    return { ...total, waypoints: points, segments };
  }

  #measure<Waypoint extends GridWaypoint>(
    from: Waypoint,
    to: Waypoint,
    earlier: number,
    cost: GridCost<Waypoint> = (_from, _to, distance) => distance,
  ): Measurement {
    const result = { ...NOTHING };
    if (this.isGridless) {
      const place = (coords: Coordinates): Place => ("i" in coords ? this.getCenterPoint(coords) : coords);
      const [a, b] = [place(from), place(to)];
      const flat = (Math.hypot(b.x - a.x, b.y - a.y) / this.size) * this.distance;
      result.distance = Math.hypot(flat, (b.elevation ?? 0) - (a.elevation ?? 0));
    } else {
      for (const [last, next] of pairs(this.getDirectPath([from, to]))) {
        const axes = this.axesOf(last, next) + (last.k === next.k ? 0 : 1);
        const spaces = axes > 1 ? diagonalLength(this.diagonals, axes, earlier + result.diagonals++) : 1;
        result.spaces++;
        result.distance += spaces * this.distance;
        if (!to.teleport) result.cost += cost(last, next, spaces * this.distance, to);
      }
    }
    if ((this.isGridless || to.teleport) && result.distance > 0) {
      result.cost = cost(this.getOffset(from), this.getOffset(to), result.distance, to);
    }
    return { ...result, cost: to.cost ?? result.cost };
  }
}

export class GridlessGrid extends BaseGrid {
  readonly type: number = GRID_TYPES.GRIDLESS;

  getShape(): Point[] {
    return [];
  }
  protected offsetAt({ x, y }: Point): Offset {
    return { i: Math.floor(y), j: Math.floor(x) };
  }
  protected centerOf({ i, j }: Offset): Point {
    return { x: j, y: i };
  }
  protected stepsBetween(): number {
    return 0;
  }
}

export class SquareGrid extends BaseGrid {
  readonly type: number = GRID_TYPES.SQUARE;

  getShape(): Point[] {
    const half = this.size / 2;
    return [-half, half, half, -half].map((x, corner) => ({ x, y: corner < 2 ? -half : half }));
  }
  protected offsetAt({ x, y }: Point): Offset {
    return { i: Math.floor(y / this.size), j: Math.floor(x / this.size) };
  }
  protected centerOf({ i, j }: Offset): Point {
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }
  protected stepsBetween(from: Offset, to: Offset): number {
    return Math.max(Math.abs(to.i - from.i), Math.abs(to.j - from.j));
  }
  protected override axesOf(from: Offset, to: Offset): number {
    return Number(from.i !== to.i) + Number(from.j !== to.j);
  }
}

/** Worked out for rows of hexes. Columns are the same grid with its axes swapped. */
export class HexagonalGrid extends BaseGrid {
  readonly type: number;
  readonly columns: boolean;
  readonly even: boolean;
  readonly #height: number;

  constructor(config: GridConfig) {
    super(config);
    this.columns = config.columns ?? false;
    this.even = config.even ?? false;
    this.type = GRID_TYPES.HEXODDR + Number(this.even) + 2 * Number(this.columns);
    this.#height = (2 * this.size) / Math.sqrt(3);
    this[this.columns ? "sizeX" : "sizeY"] = this.#height;
  }

  #swap(point: Point): Point {
    return this.columns ? { x: point.y, y: point.x } : point;
  }

  /** Where a row's first center lies, in hexes: the odd rows, or the even ones, are set in by half. */
  #inset(row: number): number {
    return (row % 2 === 0) === this.even ? 0.5 : 0;
  }

  getShape(): Point[] {
    return [0, 1, 2, 3, 4, 5].map((corner) => {
      const angle = (corner * Math.PI) / 3 - (this.columns ? Math.PI : Math.PI / 2);
      return { x: (Math.cos(angle) * this.#height) / 2, y: (Math.sin(angle) * this.#height) / 2 };
    });
  }

  protected centerOf({ i, j }: Offset): Point {
    const row = this.columns ? j : i;
    const place = this.columns ? i : j;
    return this.#swap({ x: (place + this.#inset(row)) * this.size, y: (0.75 * row + 0.5) * this.#height });
  }

  protected offsetAt(point: Point): Offset {
    const { x, y } = this.#swap(point);
    const nearestIn = (row: number): { offset: Offset; gap: number } => {
      const place = Math.floor(x / this.size - this.#inset(row) + 0.5);
      const offset = this.columns ? { i: place, j: row } : { i: row, j: place };
      const center = this.centerOf(offset);
      return { offset, gap: Math.hypot(center.x - point.x, center.y - point.y) };
    };
    const row = Math.floor((y / this.#height - 0.5) / 0.75);
    const [above, below] = [nearestIn(row), nearestIn(row + 1)];
    return above.gap < below.gap ? above.offset : below.offset;
  }

  protected stepsBetween(from: Offset, to: Offset): number {
    const [a, b] = [this.#swap(this.centerOf(from)), this.#swap(this.centerOf(to))];
    const rows = Math.abs(this.columns ? to.j - from.j : to.i - from.i);
    return Math.round(Math.max(rows, Math.abs(b.x - a.x) / this.size + rows / 2));
  }
}

export function createGrid(config: GridConfig & { type: number }): BaseGrid {
  if (config.type === GRID_TYPES.GRIDLESS) return new GridlessGrid(config);
  if (config.type === GRID_TYPES.SQUARE) return new SquareGrid(config);
  return new HexagonalGrid({
    ...config,
    columns: config.type >= GRID_TYPES.HEXODDQ,
    even: config.type % 2 === 1,
  });
}
