import { terrainRegionsOf } from "../queries/movement/terrain.ts";
import { PIXEL_LEEWAY } from "../queries/space/bodies.ts";
import type { Pixel } from "../rules/combat/facing.ts";
import type { Line } from "../rules/movement/lines.ts";
import { type Cell, cellKey } from "../rules/movement/reach.ts";

/** Looks up by cell the things that lie within `span` cells of it, going by the box around each one's points. */
export function indexByCell<Thing extends readonly Pixel[]>(
  grid: foundry.grid.BaseGrid,
  things: readonly Thing[],
  span: number,
): (cell: Cell) => Thing[] | undefined {
  const [index, margin] = [new Map<number, Thing[]>(), grid.size * Math.max(1, span)];
  for (const thing of things) {
    const [xs, ys] = [thing.map(({ x }) => x), thing.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const box = { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
    const [top, left, bottom, right] = grid.getOffsetRange(box);
    for (let i = top; i < bottom; i++)
      for (let j = left; j < right; j++)
        if (!index.get(cellKey(i, j))?.push(thing)) index.set(cellKey(i, j), [thing]);
  }
  return ({ i, j }) => index.get(cellKey(i, j));
}

/** Roughly where a scene has walls and terrain. It decides nothing but which steps are worth asking Foundry about. */
export interface Obstacles {
  wallsNear: (cell: Cell) => Line[] | undefined;
  terrainNear: (cell: Cell) => unknown[] | undefined;
}

/** @param span how many cells from an obstacle a step can meet it */
export function obstaclesTo(
  token: TokenDocument.Implementation,
  grid: foundry.grid.BaseGrid,
  span: number,
  walls: readonly Line[],
): Obstacles {
  const terrain = terrainRegionsOf(token).map(({ bounds: { x, y, width, height } }) => [
    { x, y },
    { x: x + width, y: y + height },
  ]);
  return {
    wallsNear: indexByCell(grid, walls, span),
    terrainNear: indexByCell(grid, terrain, span),
  };
}

/** Whether a step from one center to another comes close enough to any of some walls to meet it. */
export function mayMeet(walls: readonly Line[], start: Pixel, end: Pixel): boolean {
  const overlap = (a: number, b: number, c: number, d: number): boolean =>
    Math.min(a, b) <= Math.max(c, d) + PIXEL_LEEWAY && Math.min(c, d) <= Math.max(a, b) + PIXEL_LEEWAY;
  return walls.some(
    ([from, to]) => overlap(start.x, end.x, from.x, to.x) && overlap(start.y, end.y, from.y, to.y),
  );
}
