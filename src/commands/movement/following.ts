import { isOwnWrite } from "../../data/own-write.ts";
import { orSkip } from "../../fallback.ts";
import { onEach } from "../../hooks.ts";
import { recordOf } from "../../queries/combat/turn-record.ts";
import { turnOfCombatant } from "../../queries/combat/turn.ts";
import { isStanding } from "../../queries/defeat.ts";
import { combatantOf } from "../../queries/movement/budget.ts";
import { sharedCells, turnsInTrain } from "../../queries/movement/train.ts";
import { samePoint } from "../../queries/movement/waypoints.ts";
import { masterOf, mountOf } from "../../queries/riders.ts";
import { followersOf, formation, type TokenPlace, placeOf, sitsOn } from "../../queries/space/formation.ts";
import { levelOf } from "../../queries/space/levels.ts";
import { asWriter } from "../../writer/requests.ts";
import { type Act, updating, type Write } from "../../writer/write.ts";
import { recent, recording } from "../costs/write-record.ts";

// Only one token of a train is moved by its user, so there is one ruler, one stop and one undo. The writer then brings
// the others along, which that user need not own.

type Token = TokenDocument.Implementation;

interface Move {
  token: Token;
  path: TokenPlace[];
  isUndo: boolean;
  followers: Set<Token>;
}

type Stance = TokenPlace & { rotation?: number };

/** How many of a token's moves an undo can put its followers back for. Past that, they just come along. */
const MOVES_KEPT = 50;
/** For each of a token's last moves: where it set out, and how its followers stood then. */
const formations = new WeakMap<Token, { from: TokenPlace; stances: Map<Token, Stance> }[]>();

/** Notes on each other bearer's combatant how far the mover has led it in this round, so that it pays for that too. */
function hauling(token: Token): Write[] {
  const turn = turnOfCombatant(combatantOf(token));
  if (!turn?.active) return [];
  const haul = { round: turn.round, by: turn.combatant.id ?? "", cells: sharedCells(turn) };
  return turnsInTrain(turn).flatMap(({ combatant }) => {
    const others = recordOf(combatant).hauls.filter(
      ({ round, by }) => round !== haul.round || by !== haul.by,
    );
    return combatant.isOwner ? recording(combatant, { hauls: [...recent(others, haul.round), haul] }) : [];
  });
}

/** A follower on its feet, or in the saddle, faces the way that the mover does. Carts and bodies are not turned. */
function facing(mover: Token, follower: Token): Pick<Stance, "rotation"> {
  return isStanding(mover) && isStanding(follower) ? { rotation: mover._source.rotation } : {};
}

/** A rider that was seated by a plain update may be drawn under its mount, where nobody could drag it. */
function raising(tokens: readonly Token[]): Write[] {
  return tokens.flatMap((token) => {
    const under = tokens.find((other) => token.isOwner && sitsOn(token, other) && token.sort <= other.sort);
    return under ? updating(token, { sort: under.sort + 1 }) : [];
  });
}

function following({ token, path, isUndo, followers }: Move): Act {
  const [from, to] = [path[0], path.at(-1)];
  // With no GM connected, a tab can bring only its user's own tokens.
  const present = [...followers].filter(({ id, isOwner }) => isOwner && token.parent?.tokens.has(id ?? ""));
  if (!from || !to) return [];
  const earlier = formations.get(token) ?? [];
  const undone = isUndo ? earlier.findLastIndex((each) => samePoint(each.from, to)) : -1;
  const moves = [...formation(token, path, present)].map(([follower, place]) =>
    updating(follower, earlier[undone]?.stances.get(follower) ?? { ...place, ...facing(token, follower) }),
  );
  const stances = new Map(
    followersOf(token).map((each) => [each, { ...placeOf(each), rotation: each._source.rotation }]),
  );
  const remembered =
    undone >= 0 ? earlier.slice(0, undone) : [...earlier, { from, stances }].slice(-MOVES_KEPT);
  return [
    ...moves,
    ...raising([token, ...present]),
    ...hauling(token),
    () => void formations.set(token, remembered),
  ];
}

function ownActorsOf(tokens: readonly Token[]): Actor.Implementation[] {
  return tokens.flatMap(({ actor }) => (actor?.isOwner ? actor : []));
}

/** A rider and its mount face one way, so turning either on the spot turns both. */
function noteTurning(token: Token): void {
  const isMounted = ({ actor }: Token): boolean => !!actor && !!(mountOf(actor) ?? masterOf(actor));
  const others = isMounted(token) ? followersOf(token).filter((each) => each.isOwner && isMounted(each)) : [];
  const turning = (): Act => others.map((each) => updating(each, facing(token, each)));
  if (others.length > 0) void asWriter(ownActorsOf(others), () => ({ ok: true, act: turning() }));
}

/** The moves whose followers have yet to be brought along. */
const waiting = new Set<Move>();

function noteMove(token: Token, movement: TokenDocument.PreMovementOptions, options: object): void {
  const followers = isOwnWrite(options) ? [] : followersOf(token);
  // A token that is dragged together with another of its train neither follows that one nor leads the rest.
  const isPart = [...waiting].filter((move) => move.followers.delete(token)).length > 0;
  if (isPart || followers.length === 0) return;
  const steps: TokenPlace[] = [
    movement.origin,
    ...movement.passed.waypoints.slice(0, -1),
    movement.destination,
  ];
  const path = steps.map(({ x, y, elevation, level }) => ({
    x,
    y,
    elevation,
    ...levelOf(token),
    ...levelOf({ level }),
  }));
  const move = { token, path, isUndo: movement.method === "undo", followers: new Set(followers) };
  const actors = ownActorsOf(followers);
  if (actors.length === 0) return;
  waiting.add(move);
  void asWriter(actors, () => ({ ok: true, act: following(move) })).finally(() => waiting.delete(move));
}

export function keepTrainsTogether(): void {
  Hooks.on("updateToken", (token, changes, options) => {
    const isTurn = "rotation" in changes && !("x" in changes || "y" in changes) && !isOwnWrite(options);
    if (isTurn) orSkip("Following", () => noteTurning(token));
  });
  onEach(["moveToken"], (token: Token, movement, options) =>
    orSkip("Following", () =>
      noteMove(token, movement as TokenDocument.PreMovementOptions, options as object),
    ),
  );
}
