import { orSkip } from "../../fallback.ts";
import { SYSTEM_ID } from "../../id.ts";
import { isUp, phasedRoundOf } from "../../queries/combat/phases.ts";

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

/** A side's figures move in any order, so one of them that is selected already stays so. */
function beginMove(combat: Combat.Implementation): void {
  if (phasedRoundOf(combat)?.phase !== "movement") return;
  const tokens = combat.turns
    .filter((each) => isUp(each) && !each.isDefeated && isRunHere(each))
    .flatMap(({ token }) => token?.object ?? []);
  if (!tokens.some(({ controlled }) => controlled)) tokens[0]?.control({ releaseOthers: true });
}

/** A turn selects its token for whoever runs it, and starts with no target left over from the turn before. */
export function followTurns(): void {
  Hooks.on("combatTurnChange", (combat, before, now) =>
    orSkip("combatTurnChange", () => beginTurn(combat, before, now)),
  );
  // Foundry sees no change of turn between one side's move and the next.
  Hooks.on("updateCombat", (combat, changes) => {
    if (foundry.utils.hasProperty(changes, `flags.${SYSTEM_ID}.phasedRounds`))
      orSkip("updateCombat", () => beginMove(combat));
  });
}
