import { Inventory, topPlaceOf } from "../inventory/inventory.ts";
import { rulesFor } from "../inventory/kinds.ts";
import type { Move, Operation, Plan } from "../inventory/operations.ts";
import { type Refusal, refuse } from "../refusal.ts";
import {
  type Charged,
  chargesForGiving,
  chargesForRearranging,
  chargesForStowing,
  chargesForTaking,
  together,
} from "./gear.ts";

/** The holder whose turn pays, and what the world knows of the other holders, by their keys. */
export interface Payer {
  key: string;
  /** False for the GM, who hands things out for nothing. */
  paysForAdding: boolean;
  isAwake: (key: string) => boolean;
  standsBeside: (key: string) => boolean;
}

/** What a plan costs one of its holders. */
export function chargesForPlan(plan: Plan, operations: readonly Operation[], payer: Payer): Charged {
  const own = payer.key;
  const before = new Map(
    [...plan.drafts].map(([key, { figure, ruleset }]) => [key, new Inventory(figure, ruleset)]),
  );
  const paysForAdding = payer.paysForAdding && operations.some((each) => rulesFor(each).cost === "stowing");
  const checkBeside = (other: string): Refusal | null =>
    other === own || payer.standsBeside(other)
      ? null
      : refuse("notAdjacent", { name: before.get(other)?.figure.name ?? "" });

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
    // A conscious figure pays to hand a thing over. From a stash, the ground or an unconscious one, the taker pays.
    const given = !source.isStash && payer.isAwake(from) && topPlaceOf(entry) !== "ground";
    if ((given ? from : to) !== own) return undefined;
    // The planner has already checked the reach to what lies on the ground.
    const tooFar = topPlaceOf(entry) !== "ground" && checkBeside(given ? to : from);
    if (tooFar) return tooFar;
    return given ? chargesForGiving(entry, rules) : chargesForTaking(source, entry, landed);
  };

  const chargesForOperation = (operation: Operation): Charged[] => {
    const { cost } = rulesFor(operation);
    const [inventory, after] = [before.get(own), plan.drafts.get(own)];
    const isCharged = typeof cost === "function" && operation.holder === own && inventory && after;
    return isCharged ? [cost({ before: inventory, after, checkBeside }, operation)] : [];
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
