import { Inventory, topPlaceOf } from "../inventory/inventory.ts";
import type { Move, Operation, Plan } from "../inventory/operations.ts";
import { refuse } from "../refusal.ts";
import { chargesForLoading, chargesForRefilling } from "./filling.ts";
import {
  type Charged,
  chargesForGiving,
  chargesForRearranging,
  chargesForState,
  chargesForStowing,
  chargesForTaking,
  together,
} from "./gear.ts";
import { chargesForLight } from "./light.ts";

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
  const paysForAdding = payer.paysForAdding && operations.some(({ kind }) => kind === "add");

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
    const other = given ? to : from;
    // The planner has already checked the reach to what lies on the ground.
    if (topPlaceOf(entry) !== "ground" && !payer.standsBeside(other))
      return refuse("notAdjacent", { name: (given ? target : source).figure.name ?? "" });
    return given ? chargesForGiving(entry, rules) : chargesForTaking(source, entry, landed);
  };

  const checkBeside = (other: string | undefined): Charged =>
    !other || other === own || payer.standsBeside(other)
      ? { ok: true, charges: [] }
      : refuse("notAdjacent", { name: before.get(other)?.figure.name ?? "" });

  const chargesForOperation = (operation: Operation): Charged[] => {
    const inventory = before.get(own);
    if (operation.holder !== own || !inventory) return [];
    if (operation.kind === "light" || operation.kind === "extinguish")
      return [chargesForLight(inventory, operation)];
    if (operation.kind === "refill")
      return [checkBeside(operation.from), chargesForRefilling(inventory, operation)];
    const after = plan.drafts.get(own);
    if (after && (operation.kind === "reload" || operation.kind === "unload"))
      return [chargesForLoading(inventory, after, operation)];
    if (operation.kind !== "setState") return [];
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
