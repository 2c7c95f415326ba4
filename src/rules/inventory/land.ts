import { type ItemSystem, quantityOf } from "../figure/item.ts";
import { containerIdOf, type Entry, locationOf, subtreeOf } from "./inventory.ts";
import type { Workbench } from "./operations.ts";
import type { Trip } from "./room.ts";
import { addTo, findStack, splitOff, takeFrom } from "./stacks.ts";

/** The fields that put an entry at a destination. Being half drawn or uncovered does not survive a move. */
function placement({ source, entry, target, destination }: Trip): Partial<ItemSystem> {
  const grounded = destination.place === "ground";
  const from = locationOf(entry).place;
  return {
    place: destination.place,
    containerId: containerIdOf(destination),
    ground: grounded ? (target.holder.here ?? null) : null,
    droppedFrom: grounded && source === target && from !== "container" ? from : null,
    halfDrawn: false,
    uncovered: false,
  };
}

/** Copies an entry and its contents to the target under fresh ids. Returns the copy of each original. */
function copy(bench: Workbench, trip: Trip, quantity: number): Map<Entry, Entry> {
  const { source, entry, target } = trip;
  const copies = new Map<Entry, Entry>();
  for (const member of subtreeOf(entry)) {
    const { template, changes } = source.recipeOf(member);
    const own: Partial<ItemSystem> =
      member === entry
        ? { ...placement(trip), quantity }
        : {
            place: "container",
            containerId: (member.parent && copies.get(member.parent)?.id) ?? null,
            halfDrawn: false,
          };
    const sort = member === entry ? undefined : member.item.sort;
    copies.set(member, target.insert(bench.newId(), template, { ...changes, ...own, arrival: null }, sort));
  }
  return copies;
}

/** Between two holders the goods are copied first and join a stack only later, so that a break can be undone. */
function handOver(bench: Workbench, trip: Trip, quantity: number, stack: Entry | undefined): Entry {
  const { source, entry, target, destination } = trip;
  const [from, to] = [source.holder.key, target.holder.key];
  const copies = copy(bench, trip, quantity);
  for (const [member, arrival] of copies) {
    const edit = target.edits.get(arrival.id);
    if (edit) edit.origin = { key: from, stackId: (member === entry && stack?.id) || null };
    if (member === entry) continue;
    const inner = {
      origin: locationOf(member),
      destination: locationOf(arrival),
      quantity: quantityOf(member.item),
    };
    bench.moves.push({ from, to, itemId: member.id, landedId: arrival.id, ...inner, carried: true });
  }
  const landed = stack ?? copies.get(entry) ?? entry;
  bench.moves.push({
    from,
    to,
    itemId: entry.id,
    landedId: landed.id,
    origin: locationOf(entry),
    destination,
    quantity,
  });
  takeFrom(source, entry, quantity);
  return landed;
}

/** Carries out a trip that has been checked, and returns the stack that the goods end up in. */
export function land(bench: Workbench, trip: Trip, quantity: number, merge: boolean): Entry {
  const { source, entry, target, destination } = trip;
  const container = target.entries.get(containerIdOf(destination) ?? "");
  // Only an empty container stacks, so the others of its stack step aside.
  if (container && quantityOf(container.item) > 1)
    splitOff(bench, target, container, quantityOf(container.item) - 1);

  const like = merge ? findStack(target, entry, destination) : undefined;
  const fromOutside = !bench.drafts.has(source.holder.key);
  if (source !== target && !fromOutside) return handOver(bench, trip, quantity, like);

  const stack = like && !target.isArriving(like) ? like : undefined;
  const origin = locationOf(entry);
  let landed = stack ?? entry;
  if (!stack && source === target && quantity === quantityOf(entry.item)) {
    target.patch(entry, placement(trip), target.nextSort());
    for (const inner of subtreeOf(entry))
      if (inner.item.system?.halfDrawn) target.patch(inner, { halfDrawn: false });
  } else {
    if (stack) addTo(target, stack, quantity);
    else landed = copy(bench, trip, quantity).get(entry) ?? entry;
    if (entry.item.system?.halfDrawn) source.patch(entry, { halfDrawn: false });
    takeFrom(source, entry, quantity);
  }
  const from = fromOutside ? null : source.holder.key;
  bench.moves.push({
    from,
    to: target.holder.key,
    itemId: entry.id,
    landedId: landed.id,
    origin,
    destination,
    quantity,
  });
  return landed;
}
