import { findActor } from "../../queries/actors.ts";
import { type CombatantTurn, isConscious } from "../../queries/combat/turn.ts";
import { isBeside, spotOf, tokenFor } from "../../queries/inventory/reach.ts";
import {
  type Charged,
  chargesForGiving,
  chargesForRearranging,
  chargesForState,
  chargesForStowing,
  chargesForTaking,
  together,
} from "../../rules/costs/gear.ts";
import { type Entry, Inventory, topPlaceOf } from "../../rules/inventory/inventory.ts";
import type { Move, Operation, Plan } from "../../rules/inventory/operations.ts";
import { refuse } from "../../rules/refusal.ts";

/** Whether a figure hands a thing over, where otherwise the receiver helps itself. */
function isGiven(source: Inventory, entry: Entry, key: string): boolean {
  const giver = findActor(key);
  return !!giver && !source.isStash && isConscious(giver) && topPlaceOf(entry) !== "ground";
}

/** Without tokens on one scene there is no distance to hold anyone to. */
function standsBeside({ combatant: { token } }: CombatantTurn, key: string): boolean {
  const actor = findActor(key);
  const other = token && actor && tokenFor(actor, token.parent?.id ?? null);
  if (!other || other.parent !== token.parent) return true;
  return isBeside(token, spotOf(other)) || isBeside(other, spotOf(token));
}

/** What a plan costs one of its holders. */
export function chargesOf(
  turn: CombatantTurn,
  plan: Plan,
  operations: readonly Operation[],
  user: User.Implementation,
): Charged {
  const own = turn.actor.uuid;
  const before = new Map(
    [...plan.drafts].map(([key, { figure, ruleset }]) => [key, new Inventory(figure, ruleset)]),
  );
  const paysForAdding = !user.isGM && operations.some(({ kind }) => kind === "add");

  const chargesForMove = ({ from, to, itemId, landedId }: Move): Charged | undefined => {
    const target = plan.drafts.get(to);
    const landed = target?.entries.get(landedId);
    if (!target || !landed) return undefined;
    const rules = target.ruleset.retrieval;
    if (from === null) return paysForAdding && to === own ? chargesForStowing(landed, rules) : undefined;
    const source = before.get(from);
    const entry = source?.entries.get(itemId);
    if (!source || !entry) return undefined;
    if (from === to) return to === own ? chargesForRearranging(entry, landed, rules) : undefined;
    const given = isGiven(source, entry, from);
    if ((given ? from : to) !== own) return undefined;
    const other = given ? to : from;
    // The planner has already checked the reach to what lies on the ground.
    if (topPlaceOf(entry) !== "ground" && !standsBeside(turn, other))
      return refuse("notAdjacent", { name: (given ? target : source).figure.name ?? "" });
    return given ? chargesForGiving(entry, rules) : chargesForTaking(source, entry, landed);
  };

  const chargesForOperation = (operation: Operation): Charged[] => {
    const inventory = before.get(own);
    if (operation.kind !== "setState" || operation.holder !== own || !inventory) return [];
    const entries = operation.itemIds.flatMap((id) => inventory.entries.get(id) ?? []);
    return entries.map((entry) => chargesForState(entry, operation.state, inventory.ruleset.retrieval));
  };

  // What the receiver cannot carry lands on the ground in a second move of the same stack, which costs no more.
  const isOverflow = (move: Move, last?: Move): boolean =>
    move.destination.place === "ground" && last?.from === move.from && last.itemId === move.itemId;
  const paidMoves = plan.moves
    .filter(({ carried }) => !carried)
    .filter((move, index, moves) => !isOverflow(move, moves[index - 1]));
  return together([
    ...operations.flatMap(chargesForOperation),
    ...paidMoves.flatMap((move) => chargesForMove(move) ?? []),
  ]);
}
