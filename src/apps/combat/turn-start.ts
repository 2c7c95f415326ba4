import { orSkip } from "../../fallback.ts";

type Turn = Pick<Combat.HistoryData, "combatantId" | "round">;

/** A player runs their own figures, and the GM those for which no player is connected. */
function isRunHere({ actor }: Combatant.Implementation): boolean {
  if (!actor?.isOwner) return false;
  const plays = (user: User.Implementation): boolean =>
    user.active && !user.isGM && actor.testUserPermission(user, "OWNER");
  return !game.user.isGM || !game.users.some(plays);
}

function beginTurn(combat: Combat.Implementation, before: Turn, now: Turn): void {
  const { combatant, combatants, started } = combat;
  const isSameTurn = before.combatantId === now.combatantId && before.round === now.round;
  if (!started || isSameTurn || !combatants.some(({ token }) => !!token?.object)) return;
  // Foundry keeps targets by user, so the next figure would inherit those of the last.
  if (game.user.isGM || (before.round && combatants.get(before.combatantId ?? "")?.isOwner))
    for (const target of Array.from(game.user.targets)) target.setTarget(false, { releaseOthers: false });
  if (combatant && isRunHere(combatant)) combatant.token?.object?.control({ releaseOthers: true });
}

/** A turn selects its token for whoever runs it, and starts with no target left over from the turn before. */
export function followTurns(): void {
  Hooks.on("combatTurnChange", (combat, before, now) =>
    orSkip("combatTurnChange", () => beginTurn(combat, before, now)),
  );
}
