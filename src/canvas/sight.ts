import type { Point } from "../queries/movement/waypoints.ts";

/** Whether parts of the viewed scene may be unknown to this user. */
export function isSightLimited(): boolean {
  return !game.user.isGM && !!canvas.visibility?.tokenVision;
}

/** Whether the user sees a point now, or has explored it. With Foundry's usual `tolerance`, a point on a wall is seen. */
export function isKnown({ x, y, elevation }: Point, options?: { tolerance: number }): boolean {
  if (!isSightLimited()) return true;
  return (
    !!canvas.fog?.isPointExplored({ x, y }) ||
    !!canvas.visibility?.testVisibility({ x, y, elevation }, options)
  );
}
