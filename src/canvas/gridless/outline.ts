import { STRIDE } from "../../queries/movement/among-figures.ts";
import type { TokenBudget } from "../../queries/movement/budget.ts";
import { Crowd } from "../../queries/movement/crowd.ts";
import { standingPoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import { isKnown, isSightLimited } from "../../queries/space/sight.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type Arrival, type Bend, fanOf, type Outlook, outlooksFrom } from "../../rules/movement/fans.ts";
import { CELLS_LEFT, passageOver } from "../../rules/movement/figures.ts";
import { gapOf } from "../../rules/movement/lines.ts";
import { pointOn, type Ray, rayTo } from "../../rules/movement/rays.ts";
import { figuresFor, NO_FIGURES } from "./figures.ts";
import { groundFor } from "./ground.ts";
import { type Headway, wallsFor } from "./walls.ts";

/** In cells: how closely the edge of the user's sight is found. */
const SIGHT_PRECISION = 0.25;
/** In cells. */
const MARK_SPACING = 0.6;

/** Makes the test of how much of a way lies before the first point that the user has neither seen nor explored. */
function limitOfSight({ grid: { size }, dimensions }: Scene.Implementation, elevation: number): Headway {
  if (!isSightLimited()) return (_ray, length) => length;
  const knows = ({ x, y }: Pixel): boolean => isKnown({ x, y, elevation }, { tolerance: 0 });
  // As on a grid, one known point stands for a square of one cell. Only the end of a way is tested exactly.
  const columns = Math.ceil(dimensions.width / size);
  const squares = new Uint8Array(columns * Math.ceil(dimensions.height / size));
  return (ray, length) => {
    let known = length;
    for (let cells = 1; cells * size < known; cells++) {
      const point = pointOn(ray, cells * size);
      const square = Math.floor(point.y / size) * columns + Math.floor(point.x / size);
      if (squares[square]) continue;
      if (knows(point)) squares[square] = 1;
      else known = cells * size;
    }
    while (known > 0 && !knows(pointOn(ray, known))) known -= SIGHT_PRECISION * size;
    return Math.max(0, known);
  };
}

/**
 * Without cells, the reach is some polygons that overlap. `engaged` has points of their edges, spaced out, at which a
 * foe would end the move.
 */
export function outlineOfReach(
  budget: TokenBudget,
  scene: Scene.Implementation,
  crowd: Crowd | null,
): { fans: Pixel[][]; engaged: Pixel[] } {
  const { token } = budget;
  const { x, y, elevation } = token.getCenterPoint(standingPoint(token));
  const [walls, ground] = [wallsFor(token, scene), groundFor(budget, scene)];
  const figures = crowd ? figuresFor(budget, crowd, ground.whole) : NO_FIGURES;
  const inSight = limitOfSight(scene, elevation);
  const engaged: Pixel[] = [];
  const isApart = (end: Pixel): boolean =>
    engaged.every((other) => gapOf(other, end) > MARK_SPACING * scene.grid.size);

  const anywhere = figures.seenIn(ground.whole);
  const mayPass = (point: Pixel): boolean =>
    passageOver(anywhere.footingAt(point), CELLS_LEFT[budget.freedom]).mayGoOn;
  const bends = [...walls.bends, ...figures.bends].filter(
    ({ point }) => ground.whole.holds(point) && mayPass(point),
  );

  const outlookFrom = (arrival: Arrival): Outlook => {
    const { view, borderBends, leastTo, follow } = ground.seenFrom(arrival);
    const [beforeWalls, { beforeFigures, footingAt }] = [walls.roomIn(view), figures.seenIn(view)];
    const lengthOf: Headway = (ray, most) => inSight(ray, beforeFigures(ray, most));
    const isInView = ({ point }: Bend): boolean => view.holds(point);
    /** The last point of a way, up to `length`, at which the figures let a move end. */
    const restOn = (ray: Ray, length: number): Pixel => {
      const end = pointOn(ray, Math.max(0, length));
      const footing = footingAt(end);
      if (length > 0 && (footing.taken || footing.strays))
        return restOn(ray, length - STRIDE * scene.grid.size);
      if (footing.engaged && isApart(end)) engaged.push(end);
      return end;
    };
    return {
      arrival,
      view,
      bends: bends.filter(isInView).concat(borderBends.filter(isInView)),
      sees(corner) {
        const gap = gapOf(view.source, corner) - PIXEL_LEEWAY;
        return beforeWalls(rayTo(view.source, corner), gap) >= gap;
      },
      leastTo,
      endOf: (ray) => restOn(ray, lengthOf(ray, follow(ray, beforeWalls(ray, view.range)).length)),
      spentAt(point, toBeat) {
        const [ray, gap] = [rayTo(view.source, point), gapOf(view.source, point)];
        if (beforeWalls(ray, gap) < gap) return Infinity;
        const { length, spent } = follow(ray, gap);
        return length >= gap && spent < toBeat && lengthOf(ray, gap) >= gap && mayPass(point)
          ? spent
          : Infinity;
      },
    };
  };
  const outlooks = outlooksFrom({ x, y }, budget.covered, outlookFrom);
  const all = [...walls.corners, ...ground.cornersAfter(outlooks.map(({ arrival }) => arrival.bend))];
  const corners = [...new Map(all.map((corner) => [`${corner.x},${corner.y}`, corner])).values()];
  return { fans: outlooks.map((outlook) => fanOf(outlook, corners)), engaged };
}
