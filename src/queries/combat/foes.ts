import { isDefeated } from "../inventory/fallen.ts";
import { sideOf } from "./sides.ts";
import { isConscious } from "./turn.ts";

type Token = TokenDocument.Implementation;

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
