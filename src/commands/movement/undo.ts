import { setting } from "../../data/settings.ts";
import { orSkip } from "../../fallback.ts";
import { isUp } from "../../queries/combat/phases.ts";
import { recordOf } from "../../queries/combat/turn-record.ts";
import { combatantsOf, type CombatantTurn, turnOfCombatant } from "../../queries/combat/turn.ts";
import { combatantOf, hasUnseenRoll, type TokenBudget } from "../../queries/movement/budget.ts";
import { movesOf } from "../../queries/movement/covered.ts";
import { type Point, samePoint } from "../../queries/movement/waypoints.ts";
import { DISENGAGE } from "../../rules/movement/figures.ts";
import { writeRecord } from "../costs/write-record.ts";
import { type Objection, tellOfUndo } from "./notice.ts";

/** What an undo would put back. Foundry gives the position and the history, or only one of them. */
type Restored = Partial<Point> & { _movementHistory?: unknown };

/** Which part of the rule an undo breaks, if any. */
function objectionTo(
  { combatant, active, phase, spends, uncharged }: CombatantTurn,
  history: TokenDocument.Implementation["movementHistory"],
  destination: Point | null,
  length: number,
): Objection | null {
  if (!active) return "offTurn";
  // The only step of the action phase is that of disengaging. Any other was made before the foes answered it.
  if (phase === "action" && !spends.some(({ activity }) => activity === DISENGAGE)) return "ended";
  const leavesFirst = (count: number): boolean =>
    length >= count &&
    (!destination || history.slice(Math.max(0, count - 1), -1).some((step) => samePoint(step, destination)));
  const first = history.findIndex(
    ({ movementId }) => movementId && uncharged && !uncharged.includes(movementId),
  );
  // The history's starting point may have no movement id, so it does not count as an earlier move.
  const earlier = history.slice(0, first).findLastIndex(({ movementId }) => movementId) + 1;
  if (first < 0 || !leavesFirst(earlier)) return "earlier";
  const { keptMoves } = recordOf(combatant);
  const kept = history.findLastIndex(({ movementId }) => keptMoves.includes(movementId ?? "")) + 1;
  return leavesFirst(kept) ? null : "kept";
}

/** A player may undo a move of this turn until it is one of the `keptMoves`. The GM always may. */
export function allowsUndo(token: TokenDocument.Implementation, changes: object): boolean {
  const limit = setting("movementLimit");
  const turn = game.user.isGM || limit === "off" ? null : turnOfCombatant(combatantOf(token));
  if (!turn) return true;
  const { _source: here, movementHistory: history } = token;
  const { x = here.x, y = here.y, elevation = here.elevation, _movementHistory }: Restored = changes;
  const destination = samePoint({ x, y, elevation }, here) ? null : { x, y, elevation };
  const length = Array.isArray(_movementHistory) ? _movementHistory.length : history.length;
  if (!destination && length === history.length) return true;
  const objection = objectionTo(turn, history, destination, length);
  if (objection) tellOfUndo(token, limit === "enforce" ? objection : "passed");
  return !objection || limit !== "enforce";
}

function keepMoves(actor: Actor.Implementation | null): void {
  for (const combatant of actor ? combatantsOf(actor) : []) {
    if (!isUp(combatant) || !combatant.isOwner) continue;
    const [keptMoves, before] = [movesOf(combatant.token), recordOf(combatant).keptMoves];
    if (keptMoves.some((id) => !before.includes(id))) void writeRecord(combatant, { keptMoves });
  }
}

/** The tokens whose coming move was cut short by a figure that the user cannot see. */
const surprised = new WeakSet<TokenDocument.Implementation>();

/** A stop gives away where an unseen figure is. So the moves up to it stand, or an undo would scout for free. */
export function noteSurprise(token: TokenDocument.Implementation, willMove: boolean): void {
  if (willMove) surprised.add(token);
  else keepMoves(token.actor);
}

/**
 * A move has no id yet while its path is cut, so it is kept here, just before it is made. A move on an unseen Sprint is
 * kept too, or its owner could try out the allowance and then take the move back.
 */
export async function keepIfRevealing(
  budget: TokenBudget,
  combatant: Combatant.Implementation,
  moveId: string,
): Promise<void> {
  const { token } = budget;
  if (surprised.delete(token) || hasUnseenRoll(budget))
    await writeRecord(combatant, { keptMoves: [...movesOf(token), moveId] });
}

/**
 * Records the free acts after which a move can no longer be undone. Paid acts are recorded with their charges.
 * Each tab of the user who did the act may write the note, and all write the same.
 */
export function keepMovesAfterFreeActs(): void {
  const onItem = (item: Item.Implementation, userId: string): void => {
    if (userId === game.user.id && foundry.utils.getProperty(item, "system.place") === "ground")
      orSkip("Putting down", () => keepMoves(item.actor));
  };
  Hooks.on("createItem", (item, _options, userId) => onItem(item, userId));
  Hooks.on("updateItem", (item, { system = {} }, _options, userId) => {
    // What is put down on a stack of its kind changes only that stack's quantity.
    if (system && ("place" in system || "quantity" in system)) onItem(item, userId);
  });
  Hooks.on("createChatMessage", ({ rolls, speaker }, _options, userId) => {
    if (userId === game.user.id && rolls.length > 0)
      orSkip("Rolling", () => keepMoves(ChatMessage.getSpeakerActor(speaker)));
  });
}
