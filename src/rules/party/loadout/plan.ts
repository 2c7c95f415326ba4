import { handsOf } from "../../figure/figure.ts";
import { quantityOf, usualPlaceOf } from "../../figure/item.ts";
import type { Draft } from "../../inventory/draft.ts";
import { handsNeeded, isSuitOfArmor, wornSuits } from "../../inventory/hands.ts";
import { type Destination, type Entry, locationOf, sameDestination } from "../../inventory/inventory.ts";
import { planMove } from "../../inventory/move.ts";
import type { MoveOperation, PlanContext } from "../../inventory/operations.ts";
import type { Refusal } from "../../refusal.ts";
import { sumOf } from "../sums.ts";
import { type Claim, fillSlots, type Slot } from "./slots.ts";

export interface Switch {
  operations: MoveOperation[];
  /** The names of things that the figure no longer has. */
  missing: string[];
  /** Why some things stay where they are: a lock, a pack out of reach, a container that has filled up. */
  obstacles: Refusal[];
}

function stowed({ item }: Entry): Destination {
  return { place: usualPlaceOf(item) };
}

/** Stows what the loadout does not mention, if the loadout needs its hand, or wears another suit of armor. */
function makingWay(draft: Draft, claims: readonly Claim[]): Claim[] {
  const spare = (entry: Entry): Claim => ({
    entry,
    quantity: quantityOf(entry.item) - sumOf(claims, (claim) => (claim.entry === entry ? claim.quantity : 0)),
    destination: stowed(entry),
  });
  const held = Array.from(draft.at("hand"), spare);
  const toHold = claims.filter(({ destination }) => destination.place === "hand");
  const hands = sumOf([...held, ...toHold], ({ entry, quantity }) => handsNeeded(entry.item, quantity));
  const dresses = claims.some(
    ({ entry, destination }) => destination.place === "worn" && isSuitOfArmor(entry.item),
  );
  const inTheWay = [
    ...(hands > handsOf(draft.figure) ? held : []),
    ...(dresses ? wornSuits(draft).map(spare) : []),
  ];
  return inTheWay.filter(({ quantity }) => quantity > 0);
}

/** Arranges a draft as a loadout has it, and returns the moves in an order that the inventory planner accepts. */
export function arrangeLoadout(context: PlanContext, draft: Draft, slots: readonly Slot[]): Switch {
  const { claims, missing } = fillSlots(draft, slots);
  const operations: MoveOperation[] = [];
  const refusals = new Map<Claim, Refusal>();
  const attempt = (claim: Claim, destination: Destination = claim.destination): boolean => {
    const { key } = draft.holder;
    const { entry, quantity } = claim;
    const operation: MoveOperation = {
      kind: "move",
      holder: key,
      itemIds: [entry.id],
      destination,
      quantity,
      exchange: true,
    };
    const outcome = planMove(context, draft, operation);
    if (outcome.ok) operations.push(operation);
    else refusals.set(claim, outcome);
    return outcome.ok;
  };

  /** If two moves each need the room that the other would free, one stack is taken out of its container first. */
  const stepAside = (claim: Claim): boolean => {
    const { entry, quantity } = claim;
    const isWaitedFor = pending.some(
      (other) =>
        refusals.get(other)?.reason === "overCapacity" &&
        sameDestination(other.destination, locationOf(entry)),
    );
    if (!isWaitedFor || quantity < quantityOf(entry.item) || !attempt(claim, stowed(entry))) return false;
    claim.entry = draft.entries.get(context.moves.at(-1)?.landedId ?? "") ?? entry;
    return true;
  };

  let pending = [...makingWay(draft, claims), ...claims].filter(
    ({ entry, destination }) => !sameDestination(locationOf(entry), destination),
  );
  for (;;) {
    const { length } = pending;
    pending = pending.filter((claim) => !attempt(claim));
    if (pending.length === length && !pending.some(stepAside)) break;
  }
  return { operations, missing, obstacles: pending.flatMap((claim) => refusals.get(claim) ?? []) };
}
