import { IN_PASSING, type Point, type Waypoint } from "../queries/movement/waypoints.ts";
import type { Range } from "../rules/movement/budget.ts";
import { gapOf } from "../rules/movement/lines.ts";

// What the ruler of a fight and that of a travel map have in common.

export type RulerWaypoint = foundry.canvas.placeables.tokens.TokenRuler.Waypoint;

/** What is drawn at one waypoint. Where a part is left out, Foundry's own stands. */
export interface Mark {
  range?: Range;
  /** Only a few waypoints have a label, so it is worded when it is asked for. */
  label?: () => string;
}

export interface PathReader {
  marksOf(token: TokenDocument.Implementation, path: readonly RulerWaypoint[]): Mark[];
  /** A segment has one color. With no cells to shade, the drawn line needs a corner wherever its range changes. */
  split(token: TokenDocument.Implementation, path: Waypoint[]): void;
}

/** For each waypoint, the step that ends where it does, or else that of the waypoint before. */
export function stepsAt<Step>(
  waypoints: readonly RulerWaypoint[],
  steps: readonly Step[],
  endsAt: (step: Step, waypoint: RulerWaypoint) => boolean,
): (Step | undefined)[] {
  let at = 0;
  return waypoints.map((waypoint) => {
    const found = steps.findIndex((step, index) => index >= at && endsAt(step, waypoint));
    at = Math.max(at, found);
    return steps[at];
  });
}

/** Adds a corner to a path, at a point that lies on it. */
export function splitAt(path: Waypoint[], point: Point): void {
  const index = path.findIndex((to, at) => {
    const from = path[at - 1] ?? point;
    const [before, after] = [gapOf(from, point), gapOf(point, to)];
    return before > 0 && after > 0 && before + after < gapOf(from, to) + 1;
  });
  const [from, to] = [path[index - 1], path[index]];
  if (!from || !to) return;
  const [share, { x, y, elevation }, cost] = [gapOf(from, point) / gapOf(from, to), point, to.cost ?? 0];
  const corner = { ...to, ...IN_PASSING, intermediate: false, x, y, elevation, cost: cost * share };
  path.splice(index, 1, corner, { ...to, cost: cost * (1 - share) });
}
