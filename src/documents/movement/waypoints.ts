export type Waypoint = TokenDocument.CompleteMovementWaypoint & { cost?: number };
export type Point = Pick<Waypoint, "x" | "y" | "elevation">;

export interface ConstrainOptions {
  preview?: boolean;
  ignoreCost?: boolean;
}

/** The canvas Token's methods for paths, as both versions have them. The published types lack or mistype them. */
export interface PathTools {
  constrainMovementPath(
    waypoints: Waypoint[],
    options: ConstrainOptions,
  ): [path: Waypoint[], wasConstrained: boolean];
  createTerrainMovementPath(waypoints: Waypoint[], options: { preview: boolean }): Waypoint[];
  measureMovementPath(waypoints: Waypoint[], options: object): foundry.grid.BaseGrid.MeasurePathResult;
}

function toolsOf(token: TokenDocument.Implementation): PathTools | null {
  return token.object as unknown as PathTools | null;
}

/** How far walls and impassable terrain let a token go along a path, as far as the user may know of them. */
export function previewPath(
  token: TokenDocument.Implementation,
  corners: Waypoint[],
): [path: Waypoint[], isBlocked: boolean] {
  return (
    toolsOf(token)?.constrainMovementPath(withTerrain(token, corners, true), { preview: true }) ?? [
      corners,
      false,
    ]
  );
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y && a.elevation === b.elevation;
}

/** Where a token stands. Its prepared position lags behind while it is animated, so the stored one is read. */
export function standingPoint(token: TokenDocument.Implementation): Waypoint {
  const { x, y, elevation, width, height } = token._source;
  const [waypoint] = token.getCompleteMovementPath([{ x, y, elevation, width, height }]);
  return waypoint as Waypoint;
}

/** The same waypoint, reached in the one way that Foundry neither measures nor prices. */
export function displaced(waypoint: Waypoint): Waypoint {
  return { ...waypoint, action: "displace", cost: 0 };
}

/** Teleports, forced movement and changes of size cost nothing. */
export function isFreeStep(from: Waypoint, to: Waypoint): boolean {
  const { teleport, measure } = CONFIG.Token.movement.actions[to.action] ?? {};
  const resized = from.width !== to.width || from.height !== to.height;
  return teleport === true || measure === false || resized || samePoint(from, to);
}

/** A path by its corners alone, with the terrain that Foundry finds along it. */
export function withTerrain(
  token: TokenDocument.Implementation,
  path: readonly Waypoint[],
  preview: boolean = false,
): Waypoint[] {
  const corners = path.filter((waypoint, index) => index === 0 || !waypoint.intermediate);
  return toolsOf(token)?.createTerrainMovementPath(corners, { preview }) ?? corners;
}

/**
 * What Foundry charges for the way to each waypoint, in the scene's units. Costs are measured anew where the
 * canvas allows, so that alternating diagonals run on through a turn and take no notice of free moves.
 */
export function stepCosts(token: TokenDocument.Implementation, path: readonly Waypoint[]): number[] {
  const measured =
    toolsOf(token)?.measureMovementPath(
      path.map(({ cost: _, ...waypoint }) => waypoint),
      {},
    ) ?? token.measureMovementPath(path as TokenDocument.MeasuredMovementWaypoint[]);
  return [0, ...measured.segments.map(({ cost }) => cost)];
}
