import type { Charge } from "../../rules/costs/turn.ts";
import { recordOf } from "../combat/turn-record.ts";
import { costPath } from "./path-cost.ts";
import { withTerrain } from "./terrain.ts";
import { cornersOf, displaced, type Waypoint } from "./waypoints.ts";

/**
 * A token's movement history, with each move that this turn does not pay for turned into a free one.
 * Reading the history, and keeping no counter, is what makes an undo refund itself.
 * @param uncharged the ids of those moves, or null before the turn's first step
 */
export function chargedWaypointsOf(
  combatant: Combatant.Implementation,
  uncharged: readonly string[] | null,
): Waypoint[] {
  const { token } = combatant;
  if (!token || !uncharged) return [];
  const [free, unviewed] = [new Set<unknown>(uncharged), new Set<unknown>(recordOf(combatant).unviewedMoves)];
  return token.movementHistory.flatMap((waypoint, index, history): Waypoint[] => {
    if (free.has(waypoint.movementId)) return [displaced(waypoint)];
    if (index === 0 || !unviewed.has(waypoint.movementId)) return [waypoint];
    if (waypoint.intermediate) return [];
    const way = cornersOf(history.slice(0, index + 1)).slice(-2);
    return token.getCompleteMovementPath(withTerrain(token, way)).slice(1);
  });
}

/** Whether a combatant has taken a step this turn, and how far it has come in its scene's scale. */
export function distanceMoved(
  combatant: Combatant.Implementation,
  uncharged: readonly string[] | null,
): { moved: boolean; cells: number } {
  const { token } = combatant;
  const costedSteps = token ? costPath(token, chargedWaypointsOf(combatant, uncharged)) : [];
  return { moved: costedSteps.some(({ free }) => !free), cells: costedSteps.at(-1)?.total ?? 0 };
}

/** The ids of the moves in a token's history. */
export function movesOf(token: TokenDocument.Implementation | null): string[] {
  return [...new Set(token?.movementHistory.flatMap(({ movementId }) => movementId ?? []))];
}

/** What paying some charges adds to the turn's record. Buying more movement, unless it is rolled, is still moving. */
export function movesKeptBy(
  { token }: Combatant.Implementation,
  charges: readonly Charge[],
): { keptMoves?: string[] } {
  const isMoving = ({ activity, rolled }: Charge): boolean =>
    activity === "move" || (activity === "sprint" && !rolled);
  return charges.every(isMoving) ? {} : { keptMoves: movesOf(token) };
}
