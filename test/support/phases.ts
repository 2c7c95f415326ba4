/** Steps through a combat that is fought in phases. Give it the GM's copy of the combat. */

export const phaseOf = (combat) =>
  combat.flags["pack-and-pace"]?.phasedRounds?.find(({ round }) => round === combat.round)?.phase;

/** Ends the movement phase, and goes on to the turn of `actor` if one is given. Without phases it does nothing. */
export async function toActions(combat, actor?) {
  while (phaseOf(combat) === "movement") await combat.nextTurn();
  if (!actor || !phaseOf(combat)) return;
  const place = combat.turns.findIndex((each) => each.actor.uuid === actor.uuid);
  while (combat.turn < place) await combat.nextTurn();
}
