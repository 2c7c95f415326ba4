import { SYSTEM_ID } from "../../id.ts";
import type { MovingSide, Participant, PhasedRound, SideRolls } from "../../rules/combat/phases.ts";
import { isMovedByOthers } from "../riders.ts";
import { sideOf } from "./sides.ts";

/** The last few rounds that were played in phases. They are kept so that a rewind finds each as it was left. */
export function phasedRoundsOf(combat: Combat): PhasedRound[] {
  return combat.flags[SYSTEM_ID]?.phasedRounds ?? [];
}

/**
 * The present round, if it is played in phases. That is decided as a round begins, so a change of rules in the middle
 * of one costs nobody a move or an action.
 */
export function phasedRoundOf(combat: Combat | null | undefined): PhasedRound | undefined {
  return combat ? phasedRoundsOf(combat).find(({ round }) => round === combat.round) : undefined;
}

export function movingSideOf({ token, actor }: Combatant.Implementation): MovingSide {
  if (token) return sideOf(token) ?? "others";
  return actor?.hasPlayerOwner ? "party" : "opposition";
}

function hasNoMove({ actor }: Combatant.Implementation): boolean {
  return !!actor && isMovedByOthers(actor);
}

/** In the tracker's order. */
export function participantsOf(
  combat: Combat,
  rolls: SideRolls | null = phasedRoundOf(combat)?.rolls ?? null,
): Participant[] {
  const { skipDefeated } = combat.settings;
  return combat.turns.map((combatant) => ({
    id: combatant.id ?? "",
    side: movingSideOf(combatant),
    initiative: combatant.initiative ?? null,
    ...(rolls && { sideRoll: rolls[movingSideOf(combatant)] ?? Infinity }),
    adjDex: combatant.actor?.isFigure() ? combatant.actor.system.derived.adjDex : null,
    skipped: !!skipDefeated && combatant.isDefeated,
    hasNoMove: hasNoMove(combatant),
    hidden: combatant.hidden && !combatant.actor?.hasPlayerOwner,
  }));
}

/** Whether it is a combatant's turn. In the movement phase it is that of a whole side, until each has ended its move. */
export function isUp(combatant: Combatant.Implementation): boolean {
  const state = phasedRoundOf(combatant.parent);
  if (state?.phase !== "movement") return combatant.parent?.combatant === combatant;
  return (
    movingSideOf(combatant) === state.side &&
    !state.moved.includes(combatant.id ?? "") &&
    !hasNoMove(combatant)
  );
}
