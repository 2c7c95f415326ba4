import {
  capacityOf,
  field,
  type FigureItem,
  fixedMassOf,
  isNatural,
  isUnidentified,
  massOfOne,
  quantityOf,
} from "../figure/item.ts";
import { isLit } from "../light/burning.ts";
import { LIMITS } from "../limits.ts";
import { exceeds, fromTicks } from "../measure/ticks.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { Draft } from "./draft.ts";
import { freeHands, wornSuits } from "./hands.ts";
import { type Entry, Inventory, isAvailable, isStray, named } from "./inventory.ts";
import { heightOf } from "./room.ts";

function excessOf(entry: Entry | undefined): number {
  return entry ? Math.max(0, fromTicks(entry.inside) - (capacityOf(entry.item) ?? Infinity)) : 0;
}

function isFilledStack(entry: Entry | undefined): boolean {
  return !!entry?.children.size && quantityOf(entry.item) !== 1;
}

/** A stack of containers that has contents in `after`, and was no such stack in `before`. */
export function findFilledStack(before: Inventory, after: Inventory): Refusal | null {
  for (const entry of after.entries.values())
    if (isFilledStack(entry) && !isFilledStack(before.entries.get(entry.id)))
      return refuse("filledStack", named(entry));
  return null;
}

/** The whole of a lit stack would burn away in the time, and with the light, of one. */
function isLitStack(entry: Entry | undefined): boolean {
  return !!entry && isLit(entry.item) && quantityOf(entry.item) > 1;
}

/** Making a weapon natural and then plain again must not be a way to fetch it from afar, or from behind a lock. */
function findStrayNatural(before: Inventory, after: Inventory): Refusal | null {
  for (const entry of after.naturals.values()) {
    const old = before.entries.get(entry.id);
    const isAway = !!old && !isAvailable(old);
    if (isNatural(entry.item) && !before.naturals.has(entry.id) && (after.isStash || isAway))
      return refuse("naturalNeedsBody", named(entry));
  }
  return null;
}

function stashExcess(inventory: Inventory): number {
  const capacity = inventory.isStash ? inventory.figure.system?.capacity : null;
  return Math.max(0, inventory.totalMass - (capacity ?? Infinity));
}

function depthOf(inventory: Inventory): number {
  return inventory.roots.reduce((deepest, root) => Math.max(deepest, heightOf(root)), 0);
}

/**
 * A rule of containers or stacks that `after` breaks. What was broken in `before` already counts only if it gets worse,
 * so that broken data can always be repaired.
 */
export function findFault(before: Inventory, after: Inventory): Refusal | null {
  const fault = findFilledStack(before, after) ?? findStrayNatural(before, after);
  if (fault) return fault;
  for (const entry of after.entries.values()) {
    if (isLitStack(entry) && !isLitStack(before.entries.get(entry.id)))
      return refuse("litStack", named(entry));
    if (entry.item.type !== "container") continue;
    const old = before.entries.get(entry.id);
    if (after.isLooped(entry) && old && !isStray(old)) return refuse("intoItself", named(entry));
    if (exceeds(excessOf(entry), excessOf(old)))
      return isUnidentified(entry.item)
        ? refuse("noRoomThere")
        : refuse("overfilled", { ...named(entry), mass: excessOf(entry) });
  }
  if (exceeds(stashExcess(after), stashExcess(before))) {
    return refuse("overfilled", { name: after.figure.name ?? "", mass: stashExcess(after) });
  }
  const depth = depthOf(after);
  return depth > LIMITS.containerDepth && depth > depthOf(before)
    ? refuse("tooDeep", { limit: LIMITS.containerDepth })
    : null;
}

/** Likewise for the rules of the body: hands, and one suit of armor. */
export function findMisfit(before: Inventory, after: Inventory): Refusal | null {
  if (after.isStash) return null;
  if (freeHands(after) < Math.min(0, freeHands(before))) return refuse("handsFull");
  const count = (suits: Entry[]): number => suits.reduce((sum, { item }) => sum + quantityOf(item), 0);
  const suits = wornSuits(after);
  const [worn = suits[0]] = wornSuits(before);
  return worn && count(suits) > Math.max(1, count(wornSuits(before))) ? refuse("oneSuit", named(worn)) : null;
}

/** Why a draft, as it now is, cannot stand. */
export function findDraftFault(draft: Draft): Refusal | null {
  const before = new Inventory(draft.figure, draft.ruleset);
  return findFault(before, draft) ?? findMisfit(before, draft);
}

function isSound(item: FigureItem): boolean {
  const amounts = [massOfOne(item), field(item, "value"), fixedMassOf(item) ?? 0, quantityOf(item)];
  return amounts.every((each) => Number.isFinite(each) && each >= 0) && Number.isInteger(quantityOf(item));
}

/** Why no plan can be made from these inventories. */
export function checkInventories(inventories: readonly Inventory[]): Refusal | null {
  for (const inventory of inventories) {
    const { entries } = inventory;
    if (entries.size > LIMITS.itemsPerActor) return refuse("tooManyItems", { limit: LIMITS.itemsPerActor });
    if (depthOf(inventory) > LIMITS.containerDepth)
      return refuse("tooDeep", { limit: LIMITS.containerDepth });
    for (const entry of entries.values())
      if (!isSound(entry.item)) return refuse("unsoundItem", named(entry));
  }
  return null;
}
