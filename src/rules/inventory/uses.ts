import { field, type FigureItem, quantityOf } from "../figure/item.ts";
import { type Outcome, refuse } from "../refusal.ts";
import type { Touched } from "./access.ts";
import { type Entry, named } from "./inventory.ts";
import type { OperationOf } from "./operations.ts";
import { changeSome, checkPortion, checkQuantity, takeFrom } from "./stacks.ts";

/** How often a whole stack can be used: its uses, or else its quantity. */
export function usesLeft(item: FigureItem): number {
  return (field(item, "uses")?.value ?? 1) * quantityOf(item);
}

/** Whether some of an item's uses are gone, and some are left. */
export function isBegun(item: FigureItem): boolean {
  const uses = field(item, "uses");
  return !!uses && uses.value > 0 && uses.value < uses.max;
}

/**
 * Takes uses from a stack, one item after the other, or items if it has no uses. It must have that many.
 * Returns the stack of the item that this leaves begun, if there is one.
 */
export function takeUses(stack: Touched, count: number): Entry | undefined {
  const { draft, entry } = stack;
  const uses = field(entry.item, "uses");
  if (!uses) {
    takeFrom(draft, entry, count);
    return undefined;
  }
  const emptied = Math.floor(count / uses.value);
  const begun = count % uses.value;
  if (emptied > 0 && !uses.refillable) takeFrom(draft, entry, emptied);
  else if (emptied > 0) changeSome(stack, emptied, { uses: { ...uses, value: 0 } });
  if (begun === 0) return undefined;
  return changeSome(stack, 1, { uses: { ...uses, value: uses.value - begun } });
}

export function planUseUp(stack: Touched, { quantity = 1 }: OperationOf<"use">): Outcome {
  const { entry } = stack;
  const uses = field(entry.item, "uses");
  const have = usesLeft(entry.item);
  const refusal = uses ? checkQuantity(quantity, 1) : checkPortion(entry, quantity);
  if (refusal) return refusal;
  if (have === 0) return refuse("noUsesLeft", named(entry));
  if (quantity > have) return refuse("tooFewUses", { ...named(entry), have, quantity });
  const isUsedUp = !uses || (!uses.refillable && quantity >= uses.value);
  if (isUsedUp && entry.children.size > 0) return refuse("notEmpty", named(entry));
  takeUses(stack, quantity);
  return { ok: true };
}
