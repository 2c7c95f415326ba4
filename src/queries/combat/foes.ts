import { isDefeated } from "../inventory/fallen.ts";
import { isConscious } from "./turn.ts";

type Token = TokenDocument.Implementation;

export type Side = "party" | "opposition";

/**
 * The side that a token fights on, by its disposition. A neutral or secret token is on neither. Foundry makes every new
 * token hostile, so on a player's figure that disposition means nothing.
 */
export function sideOf({ disposition, actor }: Token): Side | null {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  if (!actor?.isFigure() || (disposition !== FRIENDLY && disposition !== HOSTILE)) return null;
  return disposition === FRIENDLY || actor.hasPlayerOwner ? "party" : "opposition";
}

/** Whether two tokens are figures on opposed sides. Either may be hidden or fallen. */
export function areFoes(one: Token, other: Token): boolean {
  const [side, otherSide] = [sideOf(one), sideOf(other)];
  return !!side && !!otherSide && side !== otherSide;
}

/** Whether a token is a figure that is out of the fight: unconscious, dead or marked as defeated. */
export function isFallen({ actor }: Token): boolean {
  return !!actor?.isFigure() && (!isConscious(actor) || isDefeated(actor));
}

/** Whether a token is a figure that has not fallen. One that is only prone still holds its cell, and so counts. */
export function isStanding(token: Token): boolean {
  return !!token.actor?.isFigure() && !isFallen(token);
}
