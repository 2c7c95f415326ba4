import type { TokenBudget } from "../../queries/movement/budget.ts";
import { Crowd } from "../../queries/movement/crowd.ts";
import { standingPoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import { isKnown, isSightLimited } from "../../queries/space/sight.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { fansFrom, type Outlook } from "../../rules/movement/fans.ts";
import { angleTo, gapOf, toward } from "../../rules/movement/lines.ts";
import { cellKey } from "../../rules/movement/reach.ts";
import { Figures } from "./figures.ts";
import { groundFor } from "./ground.ts";
import { wallsFor } from "./walls.ts";

/** In cells: how far apart the user's sight is tested along a way. */
const LOOK_SPACING = 0.5;
/** In cells. */
const MARK_SPACING = 0.6;
/** In radians: either side of a wall's end. */
const HAIR = 1e-4;

type Limit = (source: Pixel, angle: number, length: number) => number;

/** Makes the test of how much of a way lies before the first point that the user has neither seen nor explored. */
function limitOfSight({ size }: foundry.grid.BaseGrid, elevation: number): Limit {
  if (!isSightLimited()) return (_source, _angle, length) => length;
  const spacing = LOOK_SPACING * size;
  const knows = (point: Pixel): boolean => isKnown({ ...point, elevation }, { tolerance: 0 });
  // Many ways pass one spot, so a small square with a known point counts as known. Only the end is tested exactly.
  const squares = new Set<number>();
  return (source, angle, length) => {
    let known = length;
    for (let look = spacing; look < known; look += spacing) {
      const point = toward(source, angle, look);
      const square = cellKey(Math.floor(point.y / spacing), Math.floor(point.x / spacing));
      if (squares.has(square) || knows(point)) squares.add(square);
      else known = look;
    }
    while (known > 0 && !knows(toward(source, angle, known))) known -= spacing / 2;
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
  const figures = crowd && new Figures(budget, crowd);
  const inSight = limitOfSight(scene.grid, elevation);
  const engaged: Pixel[] = [];
  const isApart = (end: Pixel): boolean =>
    engaged.every((other) => gapOf(other, end) > MARK_SPACING * scene.grid.size);

  const outlookFrom = (source: Pixel, spentThere: number): Outlook => {
    const { range, follow } = ground.seenFrom(source, spentThere);
    const { roomAt, ends } = walls.seenFrom(source, range);
    const lengthOf = (angle: number, most: number): number =>
      inSight(source, angle, figures?.roomAt(source, angle, most) ?? most);
    return {
      range,
      edgesIn(isWanted) {
        const isInView = (end: Pixel): boolean => {
          const angle = angleTo(source, end);
          return isWanted(angle) && roomAt(angle) > gapOf(source, end) - PIXEL_LEEWAY;
        };
        return ends
          .filter(isInView)
          .flatMap((end) => [angleTo(source, end) - HAIR, angleTo(source, end) + HAIR]);
      },
      endOf(angle) {
        const length = lengthOf(angle, follow(angle, roomAt(angle)).length);
        const rest = figures?.restOn(source, angle, length);
        if (rest?.engaged && isApart(rest.end)) engaged.push(rest.end);
        return rest?.end ?? toward(source, angle, length);
      },
      spentAt(bend, toBeat) {
        const [angle, gap] = [angleTo(source, bend), gapOf(source, bend)];
        if (roomAt(angle) < gap) return Infinity;
        const { length, spent } = follow(angle, gap);
        return length < gap || spent >= toBeat || lengthOf(angle, gap) < gap ? Infinity : spent;
      },
    };
  };
  const bends = [...walls.bends, ...ground.bends, ...(figures?.bends ?? [])].filter(
    (bend) => figures?.mayPass(bend) ?? true,
  );
  return { fans: fansFrom({ x, y }, budget.covered, bends, outlookFrom), engaged };
}
