import type { Pixel } from "../../rules/combat/facing.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { gapOf } from "../../rules/movement/lines.ts";
import { type Cell, cellKey } from "../../rules/movement/reach.ts";
import { levelOf, levelOfSpot } from "./levels.ts";

type Token = TokenDocument.Implementation;
type Grid = foundry.grid.BaseGrid;
export type Position = Pick<TokenDocument.Position, "x" | "y" | "elevation" | "width" | "height">;

/** The room that a token takes up at one position. */
export interface Body {
  /** Without a grid, the squares of one grid size that it touches. They only serve to find its neighbors. */
  cells: readonly Cell[];
  center: Pixel;
  /** In cells. */
  width: number;
  height: number;
  bottom: number;
  top: number;
  /** What has no level is on them all. */
  level: string | undefined;
}

/** A token where it stands, with the keys of its cells, and of all in which another is beside it. */
export interface Occupant extends Body {
  token: Token;
  covered: ReadonlySet<number>;
  around: ReadonlySet<number>;
  /** The mount that it sits on. */
  mount?: Occupant;
}

/** Foundry shifts a token's center by a pixel or two to keep it off a wall. */
export const PIXEL_LEEWAY = 4;
/** Without a grid, a distance is rounded to the nearest cell. */
const ROUNDING = 0.5;
const SLACK = 1e-6;

/** Without a grid: the squares that a body touches, if it is grown by some cells on every side. */
function squaresUnder(
  { size }: Grid,
  { center, width, height }: Pick<Body, "center" | "width" | "height">,
  grown = 0,
): Cell[] {
  const [across, down] = [Math.max(1, width) / 2 + grown, Math.max(1, height) / 2 + grown];
  const [x, y] = [center.x / size, center.y / size];
  const cells: Cell[] = [];
  for (let i = Math.floor(y - down); i <= y + down; i++)
    for (let j = Math.floor(x - across); j <= x + across; j++) cells.push({ i, j });
  return cells;
}

/** The prepared position lags behind while a token is animated, so the stored one is read. */
export function storedPosition(token: Token): Position {
  const { x, y, elevation, width, height } = token._source;
  return { x, y, elevation, width, height };
}

/** A figure is as tall as it is wide, and takes up at least one cell. */
export function bodyAt(token: Token, grid: Grid, position: Position = storedPosition(token)): Body {
  const [{ x, y }, { width, height, elevation }] = [token.getCenterPoint(position), position];
  const { level } = { ...levelOf(token), ...levelOf(position) };
  const top = elevation + Math.max(1, Math.min(width, height)) * grid.distance;
  const body = { center: { x, y }, width, height, bottom: elevation, top, level };
  const cells = grid.isGridless ? squaresUnder(grid, body) : token.getOccupiedGridSpaceOffsets(position);
  return { ...body, cells: cells.length > 0 ? cells : [grid.getOffset({ x, y })] };
}

/** What lies on the ground takes up its cell. A large figure drops things on a border, and they are in each cell there. */
export function bodyOfSpot(spot: Spot, grid: Grid): Body {
  const [{ x, y, elevation }, { level }, sides] = [spot, levelOfSpot(spot), [-PIXEL_LEEWAY, PIXEL_LEEWAY]];
  const cells = sides.flatMap((across) =>
    sides.map((down) => grid.getOffset({ x: x + across, y: y + down })),
  );
  return {
    cells,
    center: { x, y },
    width: 1,
    height: 1,
    bottom: elevation,
    top: elevation + grid.distance,
    level,
  };
}

/** The same body, some pixels away and higher by some of the scene's units. */
export function shifted(body: Body, grid: Grid, across: number, down: number, rise: number): Body {
  const shift = ({ x, y }: Pixel): Pixel => ({ x: x + across, y: y + down });
  const [{ width, height, level }, center] = [body, shift(body.center)];
  const cells = grid.isGridless
    ? squaresUnder(grid, { center, width, height })
    : body.cells.map(({ i, j }) => grid.getOffset(shift(grid.getCenterPoint({ i, j }))));
  // The fields are written out, since the shading calls this thousands of times and spreading `body` is slow.
  return { cells, center, width, height, bottom: body.bottom + rise, top: body.top + rise, level };
}

export function occupantAt(token: Token, grid: Grid, position?: Position): Occupant {
  const body = bodyAt(token, grid, position);
  const near = grid.isGridless
    ? squaresUnder(grid, body, ROUNDING)
    : body.cells.flatMap(({ i, j }) => [{ i, j }, ...grid.getAdjacentOffsets({ i, j })]);
  const keysOf = (cells: readonly Cell[]): Set<number> => new Set(cells.map(({ i, j }) => cellKey(i, j)));
  return { ...body, token, covered: keysOf(body.cells), around: keysOf(near) };
}

/** The centers of a body's cells. Without a grid, its own center. */
export function centersOf(grid: Grid, { cells, center }: Body): Pixel[] {
  return grid.isGridless ? [center] : cells.map(({ i, j }) => grid.getCenterPoint({ i, j }));
}

export function shareLevel(one: Body, other: Body): boolean {
  return !one.level || !other.level || one.level === other.level;
}

/** The clear height between two bodies, in cells. It is below 0 if neither is wholly above the other. */
function clearance(grid: Grid, one: Body, other: Body): number {
  return Math.max(one.bottom - other.top, other.bottom - one.top) / grid.distance;
}

/** How many cells one body is above the other. That is 1 for as long as they touch. */
export function cellsUp(grid: Grid, one: Body, other: Body): number {
  return Math.max(0, Math.ceil(clearance(grid, one, other) + 1 - SLACK));
}

/** How many cells farther apart the centers of two bodies are than their nearest cells. */
function bulkOf(span: number, otherSpan: number): number {
  return (Math.max(1, span) + Math.max(1, otherSpan)) / 2 - 1;
}

/** Between their nearest cells on the map, as the scene's ruler counts. A neighbor is 1 away, whatever a diagonal costs. */
export function cellsAcross(grid: Grid, one: Body, other: Body): number {
  if (grid.isGridless) {
    const across = Math.max(
      0,
      Math.abs(one.center.x - other.center.x) / grid.size - bulkOf(one.width, other.width),
    );
    const down = Math.max(
      0,
      Math.abs(one.center.y - other.center.y) / grid.size - bulkOf(one.height, other.height),
    );
    return Math.max(0, Math.ceil(Math.sqrt(across ** 2 + down ** 2) - ROUNDING));
  }
  const theirs = centersOf(grid, other);
  const counts = centersOf(grid, one).map((from) => {
    const nearest = theirs.reduce((best, each) => (gapOf(from, each) < gapOf(from, best) ? each : best));
    const { spaces, distance } = grid.measurePath([from, nearest], {});
    return spaces <= 1 ? spaces : Math.floor(distance / grid.distance + SLACK);
  });
  return Math.min(...counts);
}

/** Without a grid, figures keep out of each other's way as discs. This is the pixels between their centers as they touch. */
export function radiusApart({ size }: Grid, one: Body, other: Body): number {
  return ((Math.min(one.width, one.height) + Math.min(other.width, other.height)) / 2) * size - PIXEL_LEEWAY;
}

/** Without a grid: the most pixels between the centers of two bodies that are beside each other. */
export function radiusBeside({ size }: Grid, one: Body, other: Body): number {
  return (1 + ROUNDING + Math.hypot(bulkOf(one.width, other.width), bulkOf(one.height, other.height))) * size;
}

export function overlaps(grid: Grid, body: Body, occupant: Occupant): boolean {
  if (!shareLevel(body, occupant) || clearance(grid, body, occupant) > -SLACK) return false;
  if (!grid.isGridless) return body.cells.some(({ i, j }) => occupant.covered.has(cellKey(i, j)));
  return gapOf(body.center, occupant.center) < radiusApart(grid, body, occupant);
}

/** What "beside" means: those of `centersOf` a body that are on an occupant's level, and at most one cell from it. */
export function pointsBeside(grid: Grid, body: Body, occupant: Occupant): Pixel[] {
  if (!shareLevel(body, occupant) || cellsUp(grid, body, occupant) > 1) return [];
  if (grid.isGridless) return cellsAcross(grid, body, occupant) <= 1 ? [body.center] : [];
  return body.cells
    .filter(({ i, j }) => occupant.around.has(cellKey(i, j)))
    .map(({ i, j }) => grid.getCenterPoint({ i, j }));
}
