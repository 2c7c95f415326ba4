import { UNPLACED } from "../figure/item-fields.ts";
import { isNatural, quantityOf } from "../figure/item.ts";
import { isLit } from "../light/burning.ts";
import { LIMITS } from "../limits.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { Draft } from "./draft.ts";
import { findFault } from "./faults.ts";
import { type Destination, type Entry, Inventory, named, topPlaceOf } from "./inventory.ts";
import { moveEntries } from "./move.ts";
import type { AddOperation, PlanContext } from "./operations.ts";

export function planAdd(context: PlanContext, target: Draft, operation: AddOperation): Outcome {
  const { items } = operation;
  if (items.length > LIMITS.itemsPerActor) return refuse("tooManyItems", { limit: LIMITS.itemsPerActor });
  const outside = new Draft({ key: "", figure: { items } }, target.ruleset);
  const fault = findFault(new Inventory({}), outside);
  if (fault) return fault;

  for (const entry of outside.naturals.values()) {
    if (target.isStash) return refuse(isNatural(entry.item) ? "naturalNeedsBody" : "notGear", named(entry));
    target.insert(context.newId(), entry.item, { ...UNPLACED, quantity: quantityOf(entry.item) });
  }
  // A copy may have been made long ago, and would be burnt out on arrival.
  for (const entry of outside.entries.values()) if (isLit(entry.item)) outside.patch(entry, { litAt: null });
  const roots = [...outside.entries.values()].filter((entry) => !entry.parent);
  const prefer = (entry: Entry): Destination => ({ place: topPlaceOf(entry) });
  return moveEntries(context, outside, roots, target, { ...operation, prefer });
}
