import { quantityOf } from "../../figure/item.ts";
import { getOrAdd } from "../../get-or-add.ts";
import type { Draft } from "../../inventory/draft.ts";
import { kindOf } from "../../inventory/identity.ts";
import {
  containerIdOf,
  type Destination,
  type Entry,
  type Inventory,
  isLockedAway,
  locationOf,
  sameDestination,
  subtreeOf,
} from "../../inventory/inventory.ts";

/** Where one stack goes in a loadout. Stacks merge and split, so it also names the kind of thing. */
export interface Slot {
  itemId: string;
  type: string;
  name: string;
  quantity: number;
  place: Destination["place"];
  /** The `itemId` of another slot. */
  containerId: string | null;
}

export interface Loadout {
  name: string;
  slots: Slot[];
}

/** A wish to have `quantity` of an existing stack at `destination`. */
export interface Claim {
  entry: Entry;
  quantity: number;
  destination: Destination;
}

/** The present arrangement, each container before its contents. What is locked away is no part of it. */
export function slotsOf(inventory: Inventory): Slot[] {
  const entries = inventory.roots
    .flatMap(subtreeOf)
    .filter((entry) => quantityOf(entry.item) > 0 && !isLockedAway(entry));
  return entries.map((entry) => {
    const { type, name = "" } = entry.item;
    const location = locationOf(entry);
    const quantity = quantityOf(entry.item);
    return {
      itemId: entry.id,
      type,
      name,
      quantity,
      place: location.place,
      containerId: containerIdOf(location),
    };
  });
}

function byKind<Each>(
  list: Iterable<Each>,
  describe: (each: Each) => { type: string; name?: string },
): (kind: Slot) => Each[] {
  const groups = new Map<string, Each[]>();
  for (const each of list) {
    const { type, name = "" } = describe(each);
    getOrAdd(groups, `${type} ${name}`, []).push(each);
  }
  return ({ type, name }) => groups.get(`${type} ${name}`) ?? [];
}

/** Makes a lookup of the stacks of an entry's kind. `kindOf` is slow, so it is run only for the names asked for. */
function kinFinder(entries: readonly Entry[]): (entry: Entry) => Entry[] {
  const unsorted = new Map<string | undefined, Entry[]>();
  for (const entry of entries) getOrAdd(unsorted, entry.item.name, []).push(entry);
  const kinds = new Map<string, Entry[]>();
  return ({ item }) => {
    for (const entry of unsorted.get(item.name)?.splice(0) ?? [])
      getOrAdd(kinds, kindOf(entry.item), []).push(entry);
    return kinds.get(kindOf(item)) ?? [];
  };
}

/** Finds the container for each slot that names one: the one saved, or else an unused one of the same name. */
function findContainers(
  inventory: Inventory,
  slots: readonly Slot[],
  alike: (slot: Slot) => Entry[],
): Map<string, Entry> {
  const taken = new Set(slots.map(({ itemId }) => itemId));
  const found = new Map<string, Entry>();
  for (const slot of slots.filter(({ type }) => type === "container")) {
    const entry = inventory.entries.get(slot.itemId) ?? alike(slot).find(({ id }) => !taken.has(id));
    if (!entry) continue;
    taken.add(entry.id);
    found.set(slot.itemId, entry);
  }
  return found;
}

/** Finds what fills each slot now. What is gone is `missing`, and the things meant for a missing container stay put. */
export function fillSlots(inventory: Draft, slots: readonly Slot[]): { claims: Claim[]; missing: string[] } {
  // To find a stand-in behind a lock would tell what is there.
  const open = [...inventory.entries.values()].filter((entry) => !isLockedAway(entry));
  const alike = byKind(open, ({ item }) => item);
  const containers = findContainers(inventory, slots, alike);
  const wants = slots.flatMap((slot) => {
    const containerId = containers.get(slot.containerId ?? "")?.id;
    const { place } = slot;
    const destination = place !== "container" ? { place } : containerId && { place, containerId };
    const own = containers.get(slot.itemId) ?? inventory.entries.get(slot.itemId);
    return destination ? { slot, destination, own, short: slot.quantity } : [];
  });
  type Want = (typeof wants)[number];

  const claims: Claim[] = [];
  const unclaimed = new Map(
    Array.from(inventory.entries.values(), (entry) => [entry, quantityOf(entry.item)]),
  );
  const claimFrom = (candidates: (want: Want) => Entry[]): void => {
    for (const want of wants) {
      for (const entry of want.short > 0 ? candidates(want) : []) {
        const quantity = Math.min(want.short, unclaimed.get(entry) ?? 0);
        if (quantity > 0) claims.push({ entry, quantity, destination: want.destination });
        unclaimed.set(entry, (unclaimed.get(entry) ?? 0) - quantity);
        want.short -= quantity;
      }
    }
  };
  const sameKindAs = kinFinder(open);
  const itself = ({ own }: Want): Entry[] => (own ? [own] : []);
  const others = ({ slot, own }: Want): Entry[] =>
    slot.type === "container" ? [] : own ? sameKindAs(own) : alike(slot);
  // What is in place already comes first, so that nothing is moved, or paid for, without need.
  for (const inPlace of [true, false]) {
    for (const source of [itself, others]) {
      claimFrom((want) =>
        source(want).filter((entry) => !inPlace || sameDestination(locationOf(entry), want.destination)),
      );
    }
  }

  // If a stack has grown and its kind has only one slot, all of it goes there, unless that place has limited room.
  const slotsLike = byKind(slots, (slot) => slot);
  const isAlone = new Set(
    wants.filter(({ slot }) => slotsLike(slot).length === 1).map(({ destination }) => destination),
  );
  for (const claim of claims) {
    if (!isAlone.has(claim.destination) || ["hand", "worn", "container"].includes(claim.destination.place))
      continue;
    claim.quantity += unclaimed.get(claim.entry) ?? 0;
    unclaimed.set(claim.entry, 0);
  }
  const gone = wants.filter(({ slot, short }) => short === slot.quantity);
  return { claims, missing: [...new Set(gone.map(({ slot }) => slot.name))] };
}
