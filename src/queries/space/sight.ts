import type { Point } from "../movement/waypoints.ts";
import { spotOf } from "./spots.ts";

type Token = TokenDocument.Implementation;

/** Whether this user may know where a token is. Off the canvas nobody can tell what a player's tokens see. */
export function isSeen(token: Token): boolean {
  return game.user.isGM || (!token.hidden && (token.object?.isVisible ?? !token.parent?.tokenVision));
}

/** Whether a wall hides one token from another. The user may see it even so, as the GM or through other eyes. */
export function isViewBlocked(from: Token, target: Token): boolean {
  return !!from.object?.checkCollision(spotOf(target), { origin: spotOf(from), type: "sight" });
}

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
