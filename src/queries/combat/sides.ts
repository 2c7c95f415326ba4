import { viewedSceneId } from "../actors.ts";
import { riderTokenOf } from "../riders.ts";
import { tokenFor } from "../space/spots.ts";

export type CombatSide = "party" | "opposition";

/**
 * The side that a token fights on, by its disposition. A neutral or secret token is on neither. A new creature's
 * token is hostile, so on a player's figure that disposition means nothing. A ridden mount is on its rider's side.
 */
export function sideOf(token: TokenDocument.Implementation): CombatSide | null {
  const { disposition, actor } = riderTokenOf(token) ?? token;
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  if (!actor?.isFigure() || (disposition !== FRIENDLY && disposition !== HOSTILE)) return null;
  return disposition === FRIENDLY || actor.hasPlayerOwner ? "party" : "opposition";
}

/** Whether two tokens are figures on opposed sides. Either may be hidden or fallen. */
export function areFoes(one: TokenDocument.Implementation, other: TokenDocument.Implementation): boolean {
  const [side, otherSide] = [sideOf(one), sideOf(other)];
  return !!side && !!otherSide && side !== otherSide;
}

/** The same of two actors, by their tokens on the scene in view. One with no token is nobody's foe. */
export function isFoeOf(actor: Actor.Implementation, other: Actor.Implementation): boolean {
  const [own, theirs] = [actor, other].map((each) => tokenFor(each, viewedSceneId()));
  return !!own && !!theirs && areFoes(own, theirs);
}
