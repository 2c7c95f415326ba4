import type { TokenBudget } from "../queries/movement/budget.ts";
import { costPathAfter } from "../queries/movement/path-cost.ts";
import { pointAtLimit } from "../queries/movement/stop.ts";
import { type Point, previewPath, standingPoint, type Waypoint } from "../queries/movement/waypoints.ts";
import { isKnown, isSightLimited } from "./sight.ts";

const RAYS = 120;
/** How often along each grid size of a ray the user's sight is tested. */
const LOOKS_PER_CELL = 4;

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
  for (let look = 1; look <= looks; look++) if (!isKnown(at(look))) return at(look - 1);
  return to;
}

/** Without cells, the reach is the outline of where a straight drag in each direction would end. */
export function outlineOfReach(budget: TokenBudget, scene: Scene.Implementation): PIXI.Polygon {
  const { token } = budget;
  const origin = standingPoint(token);
  const ends = Array.from({ length: RAYS }, (_, ray) => {
    const path = previewPath(token, [origin, edgeOfScene(token, scene, origin, (2 * Math.PI * ray) / RAYS)]);
    const costedSteps = costPathAfter(budget, path);
    const end = token.getCenterPoint(pointAtLimit(budget, costedSteps) ?? costedSteps.at(-1)?.waypoint);
    return isSightLimited() ? lastKnown(token.getCenterPoint(origin), end, scene.grid.size) : end;
  });
  return new PIXI.Polygon(ends.flatMap(({ x, y }) => [x, y]));
}
