import { DISENGAGE, type Freedom } from "../../rules/movement/figures.ts";
import { combatRules } from "../combat/rules.ts";
import type { CombatantTurn } from "../combat/turn.ts";
import { type Body, bodyAt, type Occupant } from "../space/bodies.ts";
import { chargedWaypointsOf } from "./covered.ts";
import { Crowd } from "./crowd.ts";
import { isFreeStep, layerOf, type Waypoint } from "./waypoints.ts";

export interface Engaged {
  freedom: Freedom;
  engagers: readonly Occupant[];
}

const UNENGAGED: Engaged = { freedom: "free", engagers: [] };

/** Whether two bodies of one token are a step apart. On a grid, a shift within its cell is none. */
export function isStepApart(grid: foundry.grid.BaseGrid, from: Body, to: Body): boolean {
  const [[one], [other]] = [from.cells, to.cells];
  return (
    grid.isGridless ||
    one?.i !== other?.i ||
    one?.j !== other?.j ||
    layerOf(grid, from.bottom) !== layerOf(grid, to.bottom)
  );
}

/**
 * Who engages a combatant, and what that leaves of its move. It is read from the turn's path and from where the foes
 * stand now, so an undo, or the fall of a foe, frees the figure without a write.
 */
export function engagedIn(turn: CombatantTurn | null): Engaged {
  const token = turn?.combatant.token;
  const rules = turn && combatRules(turn.combatant.parent);
  if (!turn || !token?.parent || !rules?.engagement) return UNENGAGED;
  const crowd = new Crowd(token, token.parent, rules);
  const engagers = crowd.engagersOf(crowd.body);
  const disengaging = turn.spends.findLast(({ activity }) => activity === DISENGAGE);
  if (disengaging && engagers.length > 0 && turn.cells <= (disengaging.cells ?? 0) + 1e-6)
    return { freedom: "disengage", engagers };

  const path = chargedWaypointsOf(turn.combatant, turn.uncharged);
  const bodyOf = (waypoint: Waypoint): Body => bodyAt(token, crowd.grid, waypoint);
  const last = path.findLastIndex((to, index) => {
    const from = path[index - 1];
    return !!from && !isFreeStep(from, to) && isStepApart(crowd.grid, bodyOf(from), bodyOf(to));
  });
  if (engagers.length > 0)
    return { freedom: last > 0 || turn.banked !== null ? "stopped" : "shift", engagers };
  // A shift, and the step of disengaging, end the move even where they lead out of every front.
  const before = path[last - 1];
  const hasLeft = !!before && crowd.engagersOf(bodyOf(before)).length > 0;
  return hasLeft ? { freedom: "stopped", engagers } : UNENGAGED;
}
