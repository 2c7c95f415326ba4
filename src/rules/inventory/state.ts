import { anyField, field, quantityOf } from "../figure/item.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import { findBarrier, findEntry, type Touched } from "./access.ts";
import type { Draft } from "./draft.ts";
import { type Entry, isLocked, named } from "./inventory.ts";
import { shutting } from "./keys.ts";
import { ITEM_STATES, type ItemState, type OperationOf, type PlanContext } from "./operations.ts";
import { checkQuantity } from "./stacks.ts";

function checkClosure(draft: Draft, entry: Entry, { opened, locked }: ItemState): Refusal | null {
  if (opened === undefined && locked === undefined) return null;
  // Check access first, so that no other refusal names a thing that is behind a lock.
  const barrier = findBarrier(entry, [draft]);
  if (barrier) return barrier;
  if (entry.item.type !== "container") return refuse("notAContainer", named(entry));
  if (field(entry.item, "closure") === "open" && !locked) return refuse("noClosure", named(entry));
  return opened && (locked ?? isLocked(entry.item)) ? refuse("locked", named(entry)) : null;
}

export function planSetState(
  _context: PlanContext,
  draft: Draft,
  operation: OperationOf<"setState">,
): Outcome {
  const { itemIds, state } = operation;
  const chosen = ITEM_STATES.filter((key) => typeof state[key] === "boolean");
  const changes: ItemState = Object.fromEntries(chosen.map((key) => [key, state[key]]));
  for (const id of itemIds) {
    const found = findEntry(draft, id);
    if (!found.ok) return found;
    const refusal = checkClosure(draft, found.entry, state);
    if (refusal) return refusal;
    draft.patch(found.entry, {
      ...changes,
      ...(state.locked && shutting(anyField(found.entry.item, "closure"))),
    });
  }
  return { ok: true };
}

export function planSetQuantity({ draft, entry }: Touched, operation: OperationOf<"setQuantity">): Outcome {
  const quantity = operation.relative ? quantityOf(entry.item) + operation.quantity : operation.quantity;
  const refusal = checkQuantity(quantity, 0);
  if (!refusal) draft.patch(entry, { quantity });
  return refusal ?? { ok: true };
}
