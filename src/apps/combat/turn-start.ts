import { orSkip } from "../../fallback.ts";
import { onUpdate } from "../../hooks.ts";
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

/** The turn that each combat was last seen in. Foundry's own `previous` is overwritten by any update of the combat. */
const seen = new WeakMap<Combat, Turn>();

function noteTurn(combat: Combat): Turn {
  const turn = { combatantId: combat.combatant?.id ?? null, round: combat.round };
  seen.set(combat, turn);
  return turn;
}

function beginTurn(combat: Combat.Implementation): void {
  const { combatant, combatants, started } = combat;
  const before = seen.get(combat) ?? { combatantId: null, round: 0 };
  const now = noteTurn(combat);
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
  Hooks.once("ready", () => game.combats.forEach(noteTurn));
  Hooks.on("combatTurnChange", (combat) => orSkip("combatTurnChange", () => beginTurn(combat)));
  // Foundry sees no change of turn between one side's move and the next.
  onUpdate("Combat", [`flags.${SYSTEM_ID}.phasedRounds`], (combat) =>
    orSkip("updateCombat", () => beginMove(combat)),
  );
}
