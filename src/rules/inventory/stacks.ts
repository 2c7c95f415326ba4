import {
  field,
  type FigureItem,
  type ItemSystem,
  quantityOf,
  type Spot,
  usualPlaceOf,
} from "../figure/item.ts";
import { isLit } from "../light/burning.ts";
import { LIMITS } from "../limits.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import { findBarrier, type Touched } from "./access.ts";
import type { Draft } from "./draft.ts";
import { freeHands, isEquippedSingly } from "./hands.ts";
import { identityOf } from "./identity.ts";
import { type Destination, type Entry, locationOf, named, sameDestination } from "./inventory.ts";
import type { OperationOf } from "./operations.ts";

export function isSameThing(a: FigureItem, b: FigureItem): boolean {
  return a.name === b.name && identityOf(a) === identityOf(b);
}

function sameSpot(a: Spot | null, b: Spot | null): boolean {
  return a?.sceneId === b?.sceneId && a?.x === b?.x && a?.y === b?.y;
}

/** The stack at a destination that an entry would join. Containers join none, since each is there to be filled. */
export function findStack(
  draft: Draft,
  entry: Entry,
  destination: Destination,
  accepts: (other: Entry) => boolean = () => true,
): Entry | undefined {
  const equipped = destination.place === "hand" || destination.place === "worn";
  if (entry.item.type === "container" || isLit(entry.item) || (equipped && isEquippedSingly(entry.item)))
    return undefined;
  for (const other of draft.alike(entry.item)) {
    if (other === entry || !sameDestination(locationOf(other), destination) || !accepts(other)) continue;
    // Coins merge only if both or neither are marked `keep`, or merging would change which ones can be spent.
    if (entry.item.type === "coin" && field(other.item, "keep") !== field(entry.item, "keep")) continue;
    if (destination.place === "ground" && !sameSpot(field(other.item, "ground"), draft.holder.here ?? null))
      continue;
    const total = quantityOf(other.item) + quantityOf(entry.item);
    if (total <= LIMITS.quantity) return other;
  }
  return undefined;
}

export function checkQuantity(quantity: number, least: 0 | 1): Refusal | null {
  if (!Number.isInteger(quantity) || quantity < least)
    return refuse("badQuantity", { quantity: String(quantity), least });
  return quantity > LIMITS.quantity ? refuse("quantityLimit", { limit: LIMITS.quantity }) : null;
}

/** Why that many cannot be taken from a stack. */
export function checkPortion(entry: Entry, quantity: number): Refusal | null {
  const have = quantityOf(entry.item);
  return (
    checkQuantity(quantity, 1) ??
    (quantity > have ? refuse("notEnough", { ...named(entry), have, quantity }) : null)
  );
}

export function addTo(draft: Draft, entry: Entry, quantity: number): void {
  draft.patch(entry, { quantity: quantityOf(entry.item) + quantity });
}

/** Adds things to a stack of their kind. A key must stay one among the like things that a player has made. */
export function join(
  draft: Draft,
  stack: Entry,
  item: FigureItem,
  quantity: number = quantityOf(item),
): void {
  addTo(draft, stack, quantity);
  if (field(stack.item, "homemade") && !field(item, "homemade")) draft.patch(stack, { homemade: false });
}

/** Takes some off a stack, and removes a stack that is used up. */
export function takeFrom(draft: Draft, entry: Entry, quantity: number): void {
  if (quantity >= quantityOf(entry.item)) draft.remove(entry);
  else addTo(draft, entry, -quantity);
}

/** Makes a second stack beside the first, and returns it. */
export function splitOff(draft: Draft, entry: Entry, quantity: number, id: string): Entry {
  const { template, changes } = draft.recipeOf(entry);
  addTo(draft, entry, -quantity);
  return draft.insert(id, template, { ...changes, quantity, halfDrawn: false }, entry.item.sort);
}

/** An equal stack beside an entry. Nobody has asked to merge the two, so neither may lose a mark or its spot by it. */
function findTwin(draft: Draft, entry: Entry): Entry | undefined {
  const { item } = entry;
  if (field(item, "halfDrawn")) return undefined;
  return findStack(
    draft,
    entry,
    locationOf(entry),
    (other) =>
      !field(other.item, "halfDrawn") &&
      field(other.item, "keep") === field(item, "keep") &&
      sameSpot(field(other.item, "ground"), field(item, "ground")),
  );
}

/**
 * Changes what some of a stack are, such as their uses, and returns the stack that they end up in. They merge with a
 * stack of their new kind if one is beside them. A whole stack keeps its id, since its caller may still hold the item.
 */
export function changeSome(stack: Touched, quantity: number, changes: Partial<ItemSystem>): Entry {
  const { context, draft, entry } = stack;
  const part =
    quantity < quantityOf(entry.item) ? splitOff(draft, entry, quantity, context.newId(entry.id)) : entry;
  draft.patch(part, changes);
  const twin = findTwin(draft, part);
  if (twin) {
    const [kept, gone] = part === entry ? [entry, twin] : [twin, part];
    join(draft, kept, gone.item);
    draft.remove(gone);
    return kept;
  }
  const isHeldApart = part !== entry && locationOf(part).place === "hand" && !isEquippedSingly(part.item);
  // One hand held the whole stack, and there is none for a second.
  if (isHeldApart && freeHands(draft) < 0)
    draft.patch(entry, { place: usualPlaceOf(entry.item), drawnFrom: null });
  return part;
}

export function planSplit({ context, draft, entry }: Touched, { quantity }: OperationOf<"split">): Outcome {
  const refusal = checkPortion(entry, quantity);
  if (refusal) return refusal;
  if (quantity === quantityOf(entry.item)) return refuse("splitAll", named(entry));
  splitOff(draft, entry, quantity, context.newId(entry.id));
  return { ok: true };
}

/** Gathers the like stacks beside an entry into it. */
export function planMerge({ draft, entry }: Touched): Outcome {
  const others = mergeableWith(draft, entry).filter((other) => !findBarrier(other, [draft]));
  if (others.length === 0) return refuse("nothingToMerge", named(entry));
  const gained = others.reduce((sum, other) => sum + quantityOf(other.item), 0);
  const refusal = checkQuantity(quantityOf(entry.item) + gained, 0);
  if (refusal) return refusal;
  for (const other of others) {
    draft.remove(other);
    join(draft, entry, other.item);
  }
  return { ok: true };
}

function mergeableWith(draft: Draft, entry: Entry): Entry[] {
  if (entry.children.size > 0 || isLit(entry.item)) return [];
  const siblings = draft.siblingsOf(entry);
  return [...draft.alike(entry.item)].filter(
    (other) =>
      other !== entry && siblings.has(other) && other.children.size === 0 && !field(other.item, "halfDrawn"),
  );
}
