import { field, isCarried, PLACES, quantityOf, usualPlaceOf } from "../figure/item.ts";
import { isLantern, isLit } from "../light/burning.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { findBarrier, findOutermost } from "./access.ts";
import type { Draft } from "./draft.ts";
import { isEquippedSingly, isSuitOfArmor } from "./hands.ts";
import {
  type Destination,
  type Entry,
  Inventory,
  isStray,
  locationOf,
  named,
  sameDestination,
  topPlaceOf,
} from "./inventory.ts";
import { land } from "./land.ts";
import type { MoveOperation, PlanContext } from "./operations.ts";
import { sortBefore } from "./order.ts";
import { countCarriable, roomFor, type Transit } from "./room.ts";
import { checkPortion } from "./stacks.ts";

export type TripOptions = Pick<
  MoveOperation,
  "destination" | "quantity" | "beforeId" | "asManyAsFit" | "merge" | "exchange" | "lend"
> & {
  /** Where to try first for an entry, if no destination is given. */
  prefer?: (entry: Entry) => Destination;
};

/** Where a held item came from, if its holder still carries that place. Armor that was taken off is not put on again. */
function placeDrawnFrom(holder: Inventory, entry: Entry): Destination[] {
  const from = locationOf(entry).place === "hand" ? field(entry.item, "drawnFrom") : null;
  if (!from || (from.place === "worn" && isSuitOfArmor(entry.item))) return [];
  if (from.place !== "container") return isCarried(from.place) ? [{ place: from.place }] : [];
  const container = holder.entries.get(from.containerId ?? "");
  return container && isCarried(topPlaceOf(container))
    ? [{ place: "container", containerId: container.id }]
    : [];
}

/** Beside a like stack that is packed away on the figure: arrows find the quiver, and coins the purse. */
function besideItsKind(target: Draft, entry: Entry): Destination[] {
  if (entry.item.type === "container") return [];
  for (const other of target.alike(entry.item)) {
    const location = locationOf(other);
    const packed = location.place !== "hand" && location.place !== "worn" && isCarried(topPlaceOf(other));
    if (other !== entry && packed) return [location];
  }
  return [];
}

/** Where a light that is given or picked up goes on burning. */
function keepingItLit({ item }: Entry): Destination[] {
  return isLit(item) ? [{ place: isLantern(item) ? "belt" : "hand" }] : [];
}

/** The first place with room for all of the entry, of those that suit it. */
function chooseDestination(source: Draft, entry: Entry, target: Draft, options: TripOptions): Destination {
  if (target.isStash) return { place: "stored" };
  const returning = source === target && locationOf(entry).place === "ground";
  const droppedFrom = returning ? field(entry.item, "droppedFrom") : null;
  const choices: Destination[] = [
    ...(source === target ? placeDrawnFrom(source, entry) : []),
    ...(droppedFrom && droppedFrom !== "container" && isCarried(droppedFrom) ? [{ place: droppedFrom }] : []),
    ...(returning || source !== target ? keepingItLit(entry) : []),
    ...(options.merge === false ? [] : besideItsKind(target, entry)),
    ...(options.prefer ? [options.prefer(entry)] : []),
  ];
  const quantity = options.quantity ?? quantityOf(entry.item);
  const fitting = choices.find(
    (destination) => roomFor({ source, entry, target, destination }).count >= quantity,
  );
  return fitting ?? { place: usualPlaceOf(entry.item) };
}

/** Lands what the target can carry, and the rest on the ground. */
function landCarriable(
  context: PlanContext,
  trip: Transit,
  quantity: number,
  merge: boolean,
): Outcome<{ landed?: Entry }> {
  const { source, entry, target } = trip;
  const carriable = Math.min(quantity, countCarriable(trip));
  if (carriable === quantity) return { ok: true, landed: land(context, trip, quantity, merge) };
  const details = { ...named(entry), holder: target.figure.name ?? "", quantity: quantity - carriable };
  const onGround = source === target && topPlaceOf(entry) === "ground";
  if (onGround && carriable === 0) return refuse("tooHeavy", details);
  context.notices.push({ code: "leftOnGround", details });
  const landed = carriable > 0 ? land(context, trip, carriable, merge) : undefined;
  if (!onGround) land(context, { ...trip, destination: { place: "ground" } }, quantity - carriable, merge);
  return { ok: true, landed };
}

function moveEntry(context: PlanContext, trip: Transit, options: TripOptions): Outcome<{ landed?: Entry }> {
  const { source, entry, target, destination } = trip;
  const barrier = findBarrier(entry, [source, target]);
  if (barrier) return barrier;
  const badPortion = options.quantity === undefined ? null : checkPortion(entry, options.quantity);
  if (badPortion) return badPortion;
  if (source === target && !isStray(entry) && sameDestination(locationOf(entry), destination))
    return { ok: true, landed: entry };

  const equipping =
    (destination.place === "hand" || destination.place === "worn") && isEquippedSingly(entry.item);
  const wanted = options.quantity ?? Math.min(quantityOf(entry.item), equipping ? 1 : Infinity);
  const room = roomFor(trip);
  const fits = room.count >= wanted && room.count > 0;
  if (!fits && !(options.asManyAsFit && room.refusal.reason === "overCapacity")) return room.refusal;
  if (room.count === 0) return { ok: true };
  const [quantity, merge] = [Math.min(wanted, room.count), options.merge !== false];
  if (options.exchange) return { ok: true, landed: land(context, trip, quantity, merge) };
  return landCarriable(context, trip, quantity, merge);
}

/** Moves entries that lie in none of each other. */
export function moveEntries(
  context: PlanContext,
  source: Draft,
  entries: readonly Entry[],
  target: Draft,
  options: TripOptions,
): Outcome {
  const asked = options.destination;
  if (asked && !PLACES.includes(asked.place)) return refuse("unknownPlace", { place: String(asked.place) });
  const given = target.isStash && asked?.place !== "container" ? undefined : asked;
  const landed: Entry[] = [];
  for (const entry of entries) {
    const destination = given ?? chooseDestination(source, entry, target, options);
    const outcome = moveEntry(context, { source, entry, target, destination, lend: options.lend }, options);
    if (!outcome.ok) return outcome;
    if (outcome.landed) landed.push(outcome.landed);
  }
  const before = target.entries.get(options.beforeId ?? "");
  if (before) sortBefore(target, landed, before);
  else if (options.beforeId === "") for (const entry of landed) target.patch(entry, {}, target.nextSort());
  return { ok: true };
}

export function planMove(context: PlanContext, source: Draft, operation: MoveOperation): Outcome {
  const target = context.drafts.get(operation.to ?? operation.holder);
  if (!target) return refuse("actorMissing");
  const found = findOutermost(source, operation.itemIds);
  return found.ok ? moveEntries(context, source, found.entries, target, operation) : found;
}
