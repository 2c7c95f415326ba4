import { capacityOf, field, isCarried, isUnidentified, usualPlaceOf } from "../figure/item.ts";
import type { Draft } from "../inventory/draft.ts";
import { isAmmunition } from "../inventory/hands.ts";
import { type Destination, type Entry, isLocked, topPlaceOf } from "../inventory/inventory.ts";
import { roomFor } from "../inventory/room.ts";
import { LIMITS } from "../limits.ts";

/** Pounds. A container that holds no more is a pouch: it hangs on the belt, and goods are not packed into it unasked. */
const POUCH_CAPACITY = 5;

/** Nobody knows what an unidentified container holds, so none is packed unasked. */
function roomOf({ item }: Entry): number {
  return isUnidentified(item) ? 0 : (capacityOf(item) ?? LIMITS.amount);
}

/**
 * Where a buyer puts a thing for which it has no stack. Weapons and pouches go on the belt, a shield on the back, and ammunition where a shot
 * can reach it, as in a quiver. The rest goes in the largest pack.
 */
export function packingPlace(source: Draft, entry: Entry, target: Draft, quantity: number): Destination {
  const { item } = entry;
  if (item.type === "container")
    return { place: roomOf(entry) <= POUCH_CAPACITY && !isUnidentified(item) ? "belt" : "back" };
  const isShot = isAmmunition(item);
  const isArms = item.type === "weapon" || (item.type === "armor" && field(item, "shield"));
  const holders = isArms ? [] : target.outerContainers.filter(isShot ? isQuiver : isPack);
  const inside = holders
    .sort((a, b) => roomOf(b) - roomOf(a))
    .map(({ id }): Destination => ({ place: "container", containerId: id }))
    .find((destination) => roomFor({ source, entry, target, destination }).count >= quantity);
  return inside ?? { place: isShot ? "belt" : usualPlaceOf(item) };
}

/**
 * The next container for provisions, and how many it takes. They are bought by the sackful, so they fill one after
 * another: first those that hold their kind, and then the packs. Null if all are full.
 */
export function roomForSupplies(
  source: Draft,
  entry: Entry,
  target: Draft,
): { destination: Destination; count: number } | null {
  if (!field(entry.item, "supply")) return null;
  const larders = [...target.alike(entry.item)].flatMap(({ parent }) =>
    parent && isCarried(topPlaceOf(parent)) && roomOf(parent) > 0 ? [parent] : [],
  );
  const packs = target.outerContainers.filter(isPack).sort((a, b) => roomOf(b) - roomOf(a));
  for (const { id } of [...larders, ...packs]) {
    const destination: Destination = { place: "container", containerId: id };
    const { count } = roomFor({ source, entry, target, destination });
    if (count > 0) return { destination, count };
  }
  return null;
}

function isQuiver(entry: Entry): boolean {
  const { item } = entry;
  return (
    item.type === "container" &&
    topPlaceOf(entry) === "belt" &&
    field(item, "closure") === "open" &&
    !isUnidentified(item)
  );
}

function isPack(entry: Entry): boolean {
  return isCarried(topPlaceOf(entry)) && !isLocked(entry.item) && roomOf(entry) > POUCH_CAPACITY;
}
