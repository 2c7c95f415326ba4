import { type FieldWith, LAPSED } from "../figure/item-fields.ts";
import { field, type ItemSystem, plainItem, quantityOf, withFields } from "../figure/item.ts";
import { containerIdOf, type Destination, type Entry, locationOf, subtreeOf } from "./inventory.ts";
import type { PlanContext } from "./operations.ts";
import { ownerAfter } from "./owners.ts";
import type { Transit } from "./room.ts";
import { findStack, join, splitOff, takeFrom } from "./stacks.ts";

function isOut({ place }: Destination): boolean {
  return place === "hand" || place === "ground";
}

/** An item remembers its place for as long as it is in its holder's hand or lies on the ground. */
function drawnFromAfter({ source, entry, target, destination }: Transit): ItemSystem["drawnFrom"] {
  if (source !== target || !isOut(destination)) return null;
  const from = locationOf(entry);
  return isOut(from)
    ? field(entry.item, "drawnFrom")
    : { place: from.place, containerId: containerIdOf(from) };
}

/** The fields that put an entry at a destination. They are written out, since spreading `LAPSED` slows a large move. */
function placement(trip: Transit): Pick<ItemSystem, "place" | "containerId" | FieldWith<"lapses">> {
  const { source, entry, target, destination } = trip;
  const grounded = destination.place === "ground";
  const from = locationOf(entry).place;
  return {
    place: destination.place,
    containerId: containerIdOf(destination),
    ground: grounded ? (target.holder.here ?? null) : null,
    droppedFrom: grounded && source === target && from !== "container" ? from : null,
    drawnFrom: drawnFromAfter(trip),
    halfDrawn: false,
    picked: false,
    uncovered: false,
  };
}

/** Copies an entry and its contents to the target under fresh ids. Returns the copy of each original. */
function copy(context: PlanContext, trip: Transit, quantity: number): Map<Entry, Entry> {
  const { source, entry, target } = trip;
  const copies = new Map<Entry, Entry>();
  // When only part of a stack moves, the contents stay behind, so that they are never in two places.
  for (const member of quantity < quantityOf(entry.item) ? [entry] : subtreeOf(entry)) {
    const { template, changes } = source.recipeOf(member);
    const own: Partial<ItemSystem> =
      member === entry
        ? { ...placement(trip), quantity }
        : {
            ...LAPSED,
            place: "container",
            containerId: (member.parent && copies.get(member.parent)?.id) ?? null,
          };
    const sort = member === entry ? undefined : member.item.sort;
    const ownerUuid = ownerAfter(member.item, trip);
    copies.set(
      member,
      target.insert(context.newId(member.id), template, { ...changes, ...own, ownerUuid }, sort),
    );
  }
  return copies;
}

/** Records that the contents of a container went along with it to another holder. */
function noteContents(
  context: PlanContext,
  { source, entry, target }: Transit,
  copies: Map<Entry, Entry>,
): void {
  for (const [member, landed] of copies) {
    if (member === entry) continue;
    context.moves.push({
      from: source.holder.key,
      to: target.holder.key,
      itemId: member.id,
      landedId: landed.id,
      origin: locationOf(member),
      destination: locationOf(landed),
      quantity: quantityOf(member.item),
      carried: true,
    });
  }
}

/** The entry as it will be on the target, which decides the stack that it can join. */
function asArrived(trip: Transit): Entry {
  const { entry } = trip;
  const ownerUuid = ownerAfter(entry.item, trip);
  if (ownerUuid === field(entry.item, "ownerUuid")) return entry;
  return { ...entry, item: withFields(plainItem(entry.item), { ownerUuid }) };
}

/** Carries out a trip that has been checked, and returns the stack that the goods end up in. */
export function land(context: PlanContext, trip: Transit, quantity: number, merge: boolean): Entry {
  const { source, entry, target, destination } = trip;
  const container = target.entries.get(containerIdOf(destination) ?? "");
  // Only an empty container stacks, so the one being filled is split from the rest of its stack.
  if (container && quantityOf(container.item) > 1)
    splitOff(target, container, quantityOf(container.item) - 1, context.newId(container.id));

  const stack = merge ? findStack(target, asArrived(trip), destination) : undefined;
  const fromOutside = !context.drafts.has(source.holder.key);
  const origin = locationOf(entry);
  let landed = stack ?? entry;
  if (!stack && source === target && quantity === quantityOf(entry.item)) {
    target.patch(entry, placement(trip), target.nextSort());
    for (const inner of subtreeOf(entry))
      if (inner.item.system?.halfDrawn) target.patch(inner, { halfDrawn: false });
  } else {
    if (stack) join(target, stack, entry.item, quantity);
    else {
      const copies = copy(context, trip, quantity);
      landed = copies.get(entry) ?? entry;
      if (source !== target && !fromOutside) noteContents(context, trip, copies);
    }
    if (entry.item.system?.halfDrawn) source.patch(entry, { halfDrawn: false });
    takeFrom(source, entry, quantity);
  }
  const [from, to] = [fromOutside ? null : source.holder.key, target.holder.key];
  context.moves.push({ from, to, itemId: entry.id, landedId: landed.id, origin, destination, quantity });
  return landed;
}
