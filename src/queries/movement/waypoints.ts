import { PIXEL_LEEWAY, storedPosition } from "../space/bodies.ts";

export type Waypoint = TokenDocument.CompleteMovementWaypoint & { cost?: number | null };
export type Point = Pick<Waypoint, "x" | "y" | "elevation">;

/** Whether a path ends at a point. That Foundry calls it constrained says less, since it does so for a mere shift too. */
export function arrivesAt(path: readonly Point[], { x, y, elevation }: Point): boolean {
  const end = path.at(-1);
  return !!end && end.elevation === elevation && Math.hypot(end.x - x, end.y - y) <= PIXEL_LEEWAY;
}

/** How many whole cells up an elevation is. */
export function layerOf(grid: foundry.grid.BaseGrid, elevation: number): number {
  return Math.floor(elevation / grid.distance + 1e-8);
}

/** The point at some share of a straight step. `round` brings it to a whole pixel. */
export function partWay(from: Point, to: Point, share: number, round: (pixels: number) => number): Point {
  return {
    x: from.x + round((to.x - from.x) * share),
    y: from.y + round((to.y - from.y) * share),
    elevation: from.elevation + Math.trunc((to.elevation - from.elevation) * share * 100) / 100,
  };
}

/** Marks a waypoint that the system adds to a path, and that the user did not set. */
export const IN_PASSING = { explicit: false, checkpoint: false, snapped: false, intermediate: true };

/**
 * The elevation of a token at each waypoint of a path. Foundry snaps that of the cells between two corners to the
 * grid, which would take a token from 3 m to 2 m, or under a floor.
 */
export function elevationsAlong(grid: foundry.grid.BaseGrid, path: readonly Waypoint[]): number[] {
  let corner = 0;
  const elevations = path.map(({ elevation }) => elevation);
  for (const [index, to] of path.entries()) {
    const from = path[corner];
    if (to.intermediate || !from || grid.isGridless) continue;
    const [low, high] = [Math.min(from.elevation, to.elevation), Math.max(from.elevation, to.elevation)];
    for (const step of path.slice(corner + 1, index)) {
      const risen =
        low === high ? 0 : (layerOf(grid, step.elevation) - layerOf(grid, from.elevation)) * grid.distance;
      elevations[++corner] = Math.min(high, Math.max(low, from.elevation + risen));
    }
    corner = index;
  }
  return elevations;
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y && a.elevation === b.elevation;
}

/** Where a token stands. */
export function standingPoint(token: TokenDocument.Implementation): Waypoint {
  const [waypoint] = token.getCompleteMovementPath([storedPosition(token)]);
  return waypoint as Waypoint;
}

/** The same waypoint, reached in the one way that Foundry neither measures nor costs. */
export function displaced(waypoint: Waypoint): Waypoint {
  return { ...waypoint, action: "displace", cost: 0 };
}

export function isTeleport({ action }: Waypoint): boolean {
  return CONFIG.Token.movement.actions[action]?.teleport === true;
}

/** Whether a step is not the figure's own doing: it was pushed, or its size changed. */
export function isForced(from: Waypoint, to: Waypoint): boolean {
  const resized = from.width !== to.width || from.height !== to.height;
  return resized || CONFIG.Token.movement.actions[to.action]?.measure === false;
}

/** Teleports, forced movement and changes of size cost nothing. */
export function isFreeStep(from: Waypoint, to: Waypoint): boolean {
  return isTeleport(to) || isForced(from, to) || samePoint(from, to);
}

/** The waypoints of a move that are still to come after one of its legs. */
export function waypointsAfter(
  leg: readonly Point[],
  planned: readonly Partial<Waypoint>[],
): Partial<Waypoint>[] {
  let passed = 0;
  for (const point of leg) {
    const isHere = (next?: Partial<Point>): boolean => !!next && arrivesAt([{ ...point, ...next }], point);
    while (isHere(planned[passed])) passed++;
  }
  return planned.slice(passed);
}

/** A path without the waypoints that lie on the straight way between two others. */
export function cornersOf(path: readonly Waypoint[]): Waypoint[] {
  return path.filter(({ intermediate }, index) => index === 0 || !intermediate);
}

export function gapBetween(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y, a.elevation - b.elevation);
}

/** The rest of a straight step, with a waypoint on either side of each border. `segments` are its parts in Regions. */
export function splitAtBorders(
  from: Waypoint,
  to: Waypoint,
  segments: readonly { from: Point; to: Point }[],
): Waypoint[] {
  const borders = segments
    .flatMap((segment) => [segment.from, segment.to])
    .filter((border) => gapBetween(from, border) > 0 && gapBetween(from, border) < gapBetween(from, to))
    .sort((a, b) => gapBetween(from, a) - gapBetween(from, b));
  return [...borders.map(({ x, y, elevation }) => ({ ...to, x, y, elevation, ...IN_PASSING })), to];
}
