import { levelOf } from "../levels.ts";
import { type Cell, cellKey } from "../../rules/movement/reach.ts";
import { LEEWAY } from "./waypoints.ts";

type Token = TokenDocument.Implementation;
type Grid = foundry.grid.BaseGrid;
type Point = Record<"x" | "y", number>;
export type Position = Pick<TokenDocument.Position, "x" | "y" | "elevation" | "width" | "height">;

/** The room that a token takes up at one position. Without a grid it is a disc. */
export interface Body {
  /** Without a grid, the squares of one grid size that it touches. They only serve to find its neighbors. */
  cells: readonly Cell[];
  center: Point;
  radius: number;
  bottom: number;
  top: number;
  level: string | undefined;
}

/** A token where it stands, with the keys of the cells that it covers and of those around them. */
export interface Occupant extends Body {
  token: Token;
  covered: ReadonlySet<number>;
  around: ReadonlySet<number>;
}

/** Without a grid, the widest gap between two figures that are beside each other, in cells. */
const GAP = 0.5;

function squaresWithin({ size }: Grid, { x, y }: Point, radius: number): Cell[] {
  const cells: Cell[] = [];
  for (let i = Math.floor((y - radius) / size); i * size <= y + radius; i++)
    for (let j = Math.floor((x - radius) / size); j * size <= x + radius; j++) cells.push({ i, j });
  return cells;
}

/** The prepared position lags behind while a token is animated, so the stored one is read. */
export function storedPosition(token: Token): Position {
  const { x, y, elevation, width, height } = token._source;
  return { x, y, elevation, width, height };
}

/** A figure is as tall as it is wide, and at least one cell. */
export function bodyAt(token: Token, grid: Grid, position: Position): Body {
  const span = Math.min(position.width, position.height);
  const [{ x, y }, radius] = [token.getCenterPoint(position), (span * grid.size) / 2];
  const { level } = { ...levelOf(token), ...levelOf(position) };
  return {
    cells: grid.isGridless
      ? squaresWithin(grid, { x, y }, radius)
      : token.getOccupiedGridSpaceOffsets(position),
    center: { x, y },
    radius,
    bottom: position.elevation,
    top: position.elevation + Math.max(1, span) * grid.distance,
    level,
  };
}

/** Without a grid: the same body, some pixels away. */
export function shifted(body: Body, grid: Grid, across: number, down: number): Body {
  const center = { x: body.center.x + across, y: body.center.y + down };
  return { ...body, center, cells: squaresWithin(grid, center, body.radius) };
}

export function occupantAt(token: Token, grid: Grid, position: Position): Occupant {
  const body = bodyAt(token, grid, position);
  const near = grid.isGridless
    ? squaresWithin(grid, body.center, body.radius + GAP * grid.size)
    : body.cells.flatMap(({ i, j }) => grid.getAdjacentOffsets({ i, j }));
  const covered = new Set(body.cells.map(({ i, j }) => cellKey(i, j)));
  const around = new Set(near.map(({ i, j }) => cellKey(i, j)).filter((key) => !covered.has(key)));
  return { ...body, token, covered, around };
}

/** The clear height between two bodies, below 0 if neither is wholly above the other. */
function heightBetween(one: Body, other: Body): number {
  if (one.level !== other.level) return Infinity;
  return Math.max(one.bottom - other.top, other.bottom - one.top) + 1e-6;
}

function gapBetween(one: Body, other: Body): number {
  return Math.hypot(one.center.x - other.center.x, one.center.y - other.center.y) - one.radius - other.radius;
}

export function overlaps(grid: Grid, body: Body, occupant: Occupant): boolean {
  if (heightBetween(body, occupant) >= 0) return false;
  if (grid.isGridless) return gapBetween(body, occupant) < -LEEWAY;
  return body.cells.some(({ i, j }) => occupant.covered.has(cellKey(i, j)));
}

/** The centers of those of a body's cells that are beside an occupant. Without a grid, its own center if it is. */
export function pointsBeside(grid: Grid, body: Body, occupant: Occupant): Point[] {
  if (heightBetween(body, occupant) > grid.distance / 2) return [];
  if (grid.isGridless) return gapBetween(body, occupant) <= GAP * grid.size ? [body.center] : [];
  return body.cells
    .filter(({ i, j }) => occupant.around.has(cellKey(i, j)))
    .map(({ i, j }) => grid.getCenterPoint({ i, j }));
}
