import { STRIDE } from "../../queries/movement/among-figures.ts";
import type { TokenBudget } from "../../queries/movement/budget.ts";
import { Crowd } from "../../queries/movement/crowd.ts";
import { standingPoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import { isKnown, isSightLimited } from "../../queries/space/sight.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type Bend, fansFrom, type Outlook } from "../../rules/movement/fans.ts";
import { CELLS_LEFT, passageOver } from "../../rules/movement/figures.ts";
import { angleTo, between, gapOf, toward } from "../../rules/movement/lines.ts";
import { cellKey } from "../../rules/movement/reach.ts";
import { type Figures, figuresFor, NO_FIGURES } from "./figures.ts";
import { groundFor } from "./ground.ts";
import { wallsFor } from "./walls.ts";

/** In cells: how closely the edge of the user's sight is found. */
const SIGHT_PRECISION = 0.25;
/** In cells. */
const MARK_SPACING = 0.6;
/** In radians: either side of a wall's end. */
const HAIR = 1e-4;

/** Makes the test of how much of a way lies before the first point that the user has neither seen nor explored. */
function limitOfSight({ size }: foundry.grid.BaseGrid, elevation: number): Figures["roomAt"] {
  if (!isSightLimited()) return (_source, _angle, length) => length;
  const knows = ({ x, y }: Pixel): boolean => isKnown({ x, y, elevation }, { tolerance: 0 });
  // As on a grid, one known point stands for a square of one cell. Only the end of a way is tested exactly.
  const squares = new Set<number>();
  return (source, angle, length) => {
    const next = toward(source, angle, size);
    let known = length;
    for (let cells = 1; cells * size < known; cells++) {
      const point = between(source, next, cells);
      const square = cellKey(Math.floor(point.y / size), Math.floor(point.x / size));
      if (squares.has(square)) continue;
      if (knows(point)) squares.add(square);
      else known = cells * size;
    }
    while (known > 0 && !knows(toward(source, angle, known))) known -= SIGHT_PRECISION * size;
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
  const figures = crowd ? figuresFor(budget, crowd) : NO_FIGURES;
  const inSight = limitOfSight(scene.grid, elevation);
  const engaged: Pixel[] = [];
  const isApart = (end: Pixel): boolean =>
    engaged.every((other) => gapOf(other, end) > MARK_SPACING * scene.grid.size);
  /** The last point of a way, up to `length`, at which the figures let a move end. */
  const restOn = (source: Pixel, angle: number, length: number): Pixel => {
    const end = toward(source, angle, Math.max(0, length));
    const footing = figures.footingAt(end);
    if (length > 0 && (footing.taken || footing.strays))
      return restOn(source, angle, length - STRIDE * scene.grid.size);
    if (footing.engaged && isApart(end)) engaged.push(end);
    return end;
  };

  const outlookFrom = (source: Pixel, spentThere: number): Outlook => {
    const { range, follow } = ground.seenFrom(source, spentThere);
    const { roomAt, ends } = walls.seenFrom(source, range);
    const lengthOf = (angle: number, most: number): number =>
      inSight(source, angle, figures.roomAt(source, angle, most));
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
      endOf: (angle) => restOn(source, angle, lengthOf(angle, follow(angle, roomAt(angle)).length)),
      spentAt(bend, toBeat) {
        const [angle, gap] = [angleTo(source, bend), gapOf(source, bend)];
        if (roomAt(angle) < gap) return Infinity;
        const { length, spent } = follow(angle, gap);
        return length < gap || spent >= toBeat || lengthOf(angle, gap) < gap ? Infinity : spent;
      },
    };
  };
  const mayPass = (bend: Bend): boolean =>
    passageOver(figures.footingAt(bend), CELLS_LEFT[budget.freedom]).mayGoOn;
  const bends = [...walls.bends, ...ground.bends, ...figures.bends].filter(mayPass);
  return { fans: fansFrom({ x, y }, budget.covered, bends, outlookFrom), engaged };
}
