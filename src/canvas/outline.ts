import { amongFigures } from "../queries/movement/among-figures.ts";
import type { TokenBudget } from "../queries/movement/budget.ts";
import type { Crowd } from "../queries/movement/crowd.ts";
import { costPathAfter } from "../queries/movement/path-cost.ts";
import { pointAtLimit } from "../queries/movement/stop.ts";
import { type Point, previewPath, standingPoint, type Waypoint } from "../queries/movement/waypoints.ts";
import { isKnown, isSightLimited } from "../queries/space/sight.ts";

const RAYS = 120;
/** How often along each grid size of a ray the user's sight is tested. */
const LOOKS_PER_CELL = 4;
/** In cells. */
const MARK_SPACING = 0.6;

/** As far in one direction as a token stays wholly on its scene. Foundry may drop a waypoint that lies outside. */
function edgeOfScene(
  token: TokenDocument.Implementation,
  scene: Scene.Implementation,
  origin: Waypoint,
  angle: number,
): Waypoint {
  const [dx, dy, size] = [Math.cos(angle), Math.sin(angle), token.getSize(origin)];
  const room = (from: number, last: number, step: number): number =>
    Math.abs(step) < 1e-9 ? Infinity : Math.max(0, ((step > 0 ? last : 0) - from) / step);
  const { width, height } = scene.dimensions;
  const length = Math.min(room(origin.x, width - size.width, dx), room(origin.y, height - size.height, dy));
  return { ...origin, x: Math.round(origin.x + length * dx), y: Math.round(origin.y + length * dy) };
}

/** The last point of a line before the first that the user has neither seen nor explored. */
function lastKnown(from: Point, to: Point, gridSize: number): Point {
  const looks = Math.ceil((Math.hypot(to.x - from.x, to.y - from.y) * LOOKS_PER_CELL) / gridSize);
  const at = (look: number): Point => ({
    x: from.x + ((to.x - from.x) * look) / looks,
    y: from.y + ((to.y - from.y) * look) / looks,
    elevation: from.elevation,
  });
  for (let look = 1; look <= looks; look++) if (!isKnown(at(look), { tolerance: 0 })) return at(look - 1);
  return to;
}

/** Where a straight drag would end, and whether a foe would engage the token there. */
function endOfDrag(
  budget: TokenBudget,
  crowd: Crowd | null,
  origin: Waypoint,
  aim: Waypoint,
): { end?: Waypoint; engaged: boolean } {
  const costedSteps = costPathAfter(budget, previewPath(budget.token, [origin, aim]));
  const end = pointAtLimit(budget, costedSteps) ?? costedSteps.at(-1)?.waypoint;
  if (!crowd || !end) return { end, engaged: false };
  // Only the stretch that the allowance covers is followed among the figures, which need not know what it costs.
  const stretch = [origin, end].map((waypoint) => ({
    waypoint,
    elevation: waypoint.elevation,
    zone: null,
    free: false,
    amount: 0,
    total: 0,
  }));
  const last = amongFigures(budget, crowd, stretch).findLast(({ hindrance }) => !hindrance);
  return { end: last?.waypoint, engaged: !!last?.footing?.engaged };
}

/**
 * Without cells, the reach is the outline of where a straight drag in each direction would end.
 * `engaged` has points of it, spaced out, at which a foe would end the move.
 */
export function outlineOfReach(
  budget: TokenBudget,
  scene: Scene.Implementation,
  crowd: Crowd | null,
): { shape: PIXI.Polygon; engaged: Point[] } {
  const { token } = budget;
  const origin = standingPoint(token);
  const engaged: Point[] = [];
  const isApart = ({ x, y }: Point): boolean =>
    engaged.every((other) => Math.hypot(other.x - x, other.y - y) > MARK_SPACING * scene.grid.size);
  const ends = Array.from({ length: RAYS }, (_, ray) => {
    const drag = endOfDrag(
      budget,
      crowd,
      origin,
      edgeOfScene(token, scene, origin, (2 * Math.PI * ray) / RAYS),
    );
    const end = token.getCenterPoint(drag.end);
    const known = isSightLimited() ? lastKnown(token.getCenterPoint(origin), end, scene.grid.size) : end;
    if (drag.engaged && known === end && isApart(end)) engaged.push(end);
    return known;
  });
  return { shape: new PIXI.Polygon(ends.flatMap(({ x, y }) => [x, y])), engaged };
}
