import { setting } from "../../data/settings.ts";
import { report } from "../../notify.ts";
import { owns } from "../../queries/actors.ts";
import { isCarried, walkersOf } from "../../queries/burdens.ts";
import { recordOf } from "../../queries/combat/turn-record.ts";
import { type JudgeOptions, judgePath } from "../../queries/movement/among-figures.ts";
import { budgetFor, combatantOf, isExempt, type TokenBudget } from "../../queries/movement/budget.ts";
import { movesOf } from "../../queries/movement/covered.ts";
import { type CrowdOptions, noteLeg } from "../../queries/movement/crowd.ts";
import { obstructionOf, shorten } from "../../queries/movement/stop.ts";
import { isCostedByModule, withTerrain } from "../../queries/movement/terrain.ts";
import { arrivesAt, cornersOf, type Waypoint } from "../../queries/movement/waypoints.ts";
import { followersOf } from "../../queries/space/formation.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { setUncharged, spareLaterTurns, writeRecord } from "../costs/write-record.ts";
import { tellOfLimit, tellOfUnknownCost } from "./notice.ts";
import { allowsUndo, keepIfRevealing, noteSurprise } from "./undo.ts";

/** Why a player may not take a train along by a token that has no turn in a combat. */
function checkLeading(token: TokenDocument.Implementation): Refusal | null {
  const { actor, name } = token;
  if (game.user.isGM || !actor) return null;
  // Otherwise a captive could walk its captor about the map.
  if (isCarried(actor) && !walkersOf(actor).some(({ isOwner }) => isOwner))
    return refuse("isCarried", { name });
  // A cart, or a mount that is not in the combat, has no turn that could pay for those that it would take along.
  const isFree = setting("movementLimit") !== "enforce" || !followersOf(token).some(combatantOf);
  return isFree ? null : refuse("movesWithBearer", { name });
}

/** What is left of a move that the turn does not allow in full, or else null. It tells the user why. */
export function cutToLimit(
  budget: TokenBudget,
  path: readonly Waypoint[],
  constrain: (path: Waypoint[]) => Waypoint[],
  options: JudgeOptions,
): Waypoint[] | null {
  const short = shorten(budget, path, constrain, options);
  if (!short) return null;
  // A move that is cut to nothing reaches no later hook, so this is the only place to say why.
  tellOfLimit(budget, "stopped", short.obstruction);
  const end = shorten(budget, path, constrain, { ...options, seenOnly: true })?.path.at(-1);
  if (!end || !arrivesAt(short.path, end)) noteSurprise(budget.token, short.path.length > 1);
  if (short.path.length === 1) noteLeg(budget.token, true);
  return short.path;
}

/** The tokens that are making a shorter move in place of a refused one. It is not cut again, so the two cannot loop. */
const replacing = new WeakSet<TokenDocument.Implementation>();

/** Foundry lets a path be shortened only on the scene in view. Elsewhere the shorter move is made as a new one. */
async function moveInstead(
  token: TokenDocument.Implementation,
  path: readonly Waypoint[],
  { method, autoRotate, constrainOptions }: TokenDocument.PreMovementOptions,
): Promise<void> {
  if (path.length < 2) return;
  replacing.add(token);
  await token
    .move(cornersOf(path).slice(1), { method, autoRotate, constrainOptions: { ...constrainOptions } })
    .finally(() => replacing.delete(token));
}

async function noteUnviewed(combatant: Combatant.Implementation, moveId: string): Promise<boolean> {
  const earlier = recordOf(combatant).unviewedMoves.filter((id) => movesOf(combatant.token).includes(id));
  return writeRecord(combatant, { unviewedMoves: [...earlier, moveId] });
}

/** A token follows only if one of its owners is connected. A hidden one catches up later, since a refusal would tell of it. */
function checkFollowers(token: TokenDocument.Implementation): Refusal | null {
  const isBrought = ({ actor, hidden }: TokenDocument.Implementation): boolean =>
    hidden || !actor || game.users.some((user) => user.active && owns(user, actor));
  const left = followersOf(token).find((follower) => !isBrought(follower));
  return left ? refuse("cannotFollow", { name: left.name }) : null;
}

/**
 * The last check before a token moves. It refuses a path that was not cut to the budget, and notes on the combatant
 * which moves of the history this turn pays for.
 */
export async function allowsMove(
  token: TokenDocument.Implementation,
  movement: TokenDocument.PreMovementOptions,
  places: CrowdOptions["places"],
): Promise<boolean> {
  if (movement.method === "undo") return allowsUndo(token, movement.destination);
  if (!report(checkFollowers(token) ?? { ok: true }).ok) return false;
  const budget = budgetFor(token);
  if (!budget?.combatTurn) return report(checkLeading(token) ?? { ok: true }).ok;
  const { combatant, uncharged } = budget.combatTurn;
  await spareLaterTurns(combatant, movement.id);
  if (isExempt(budget, movement.constrainOptions.ignoreCost)) {
    if (uncharged) await setUncharged(combatant, [...uncharged, movement.id]);
    return true;
  }

  // Foundry may constrain a drag one leg at a time. Off the canvas no later leg will be cut, so there it is judged whole.
  const pending: readonly object[] = movement.pending.waypoints;
  const [later, onward] = token.object ? [[], pending] : [pending, []];
  const whole = [movement.origin, ...movement.passed.waypoints, ...later] as Waypoint[];
  const path = token.object ? whole : withTerrain(token, token.getCompleteMovementPath(whole));
  const limit = setting("movementLimit");
  // A mere warning about a hidden foe would give it away.
  const options = { places, seenOnly: limit === "warn", onward: () => onward as Waypoint[] };
  const mayCut = !token.object && limit === "enforce" && !replacing.has(token);
  const short = mayCut && cutToLimit(budget, path, (way) => way, options);
  if (short) {
    await moveInstead(token, short, movement);
    return false;
  }
  const obstruction = limit !== "off" && obstructionOf(budget, judgePath(budget, path, options));
  const isRefused = !!obstruction && limit === "enforce";
  if (obstruction) tellOfLimit(budget, isRefused ? "refused" : "passed", obstruction);
  if (isRefused && !obstructionOf(budget, judgePath(budget, path, { ...options, seenOnly: true })))
    noteSurprise(token, false);
  noteLeg(token, isRefused || pending.length === 0);
  if (isRefused) return false;
  await keepIfRevealing(budget, combatant, movement.id);
  if (!token.object && isCostedByModule()) tellOfUnknownCost(token);
  const isRough = !token.object && path.some(({ terrain }) => terrain);
  if (isRough && !(await noteUnviewed(combatant, movement.id))) return report(refuse("writeFailed")).ok;
  if (uncharged) return true;
  // Foundry clears the history only while a GM is connected, so it may still hold earlier turns.
  return (await setUncharged(combatant, movesOf(token))) || report(refuse("writeFailed")).ok;
}
