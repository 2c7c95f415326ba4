import { field, type FigureItem, quantityOf } from "../figure/item.ts";
import { isLit, secondsBurnt, secondsEach, shareLeft } from "../light/burning.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { findBarrier, findEntry, type Touched } from "./access.ts";
import { named } from "./inventory.ts";
import type { OperationOf } from "./operations.ts";
import { changeSome } from "./stacks.ts";
import { takeUses, usesLeft } from "./uses.ts";

/** The uses that would fill a whole stack. A lantern that lacks only part of a use is topped up with a whole one. */
export function usesMissing(item: FigureItem, now: number): number {
  const uses = field(item, "uses");
  if (!uses?.refillable) return 0;
  return (uses.max - uses.value || Number(shareLeft(item, now) !== null)) * quantityOf(item);
}

/** The uses that a stack can pour into a vessel. One that has begun to burn is no whole use. */
export function usesToPour(source: FigureItem, vessel: FigureItem): number {
  const supply = field(source, "supply");
  if (!supply || supply !== field(vessel, "supply")) return 0;
  const hasBurnt = isLit(source) || field(source, "burnt") > 0;
  if (!hasBurnt) return usesLeft(source);
  return quantityOf(source) === 1 ? Math.max(0, usesLeft(source) - 1) : 0;
}

/** Fills the items of a stack one after the other. */
function fill(vessel: Touched, count: number): void {
  const [{ item }, { now }] = [vessel.entry, vessel.context];
  const uses = field(item, "uses");
  if (!uses) return;
  const room = uses.max - uses.value;
  if (room === 0) {
    // A lantern that lacks only part of a use gets that part back.
    const burnt = Math.max(0, secondsBurnt(item, now) - secondsEach(item));
    return void changeSome(vessel, count, { litAt: isLit(item) ? now : null, burnt });
  }
  const [filled, rest] = [Math.floor(count / room), count % room];
  if (filled > 0) changeSome(vessel, filled, { uses: { ...uses, value: uses.max } });
  if (rest > 0) changeSome(vessel, 1, { uses: { ...uses, value: uses.value + rest } });
}

/** Takes what a vessel needs out of its source, as far as that goes. */
function drawFor(
  { context, draft, entry: vessel }: Touched,
  { holder, from, sourceId }: OperationOf<"refill">,
): Outcome<{ count: number }> {
  const needed = usesMissing(vessel.item, context.now);
  if (typeof sourceId !== "string")
    return field(vessel.item, "supply") === "water"
      ? { ok: true, count: needed }
      : refuse("needsSource", named(vessel));
  const giver = context.drafts.get(from ?? holder) ?? draft;
  const found = findEntry(giver, sourceId);
  if (!found.ok) return found;
  const source = found.entry;
  const barrier = findBarrier(source, [giver, draft]);
  if (barrier) return barrier;
  const count = source === vessel ? 0 : Math.min(needed, usesToPour(source.item, vessel.item));
  if (count === 0) return refuse("wrongSource", { ...named(vessel), source: named(source).name });
  if (source.children.size > 0 && !field(source.item, "uses")?.refillable)
    return refuse("notEmpty", named(source));
  takeUses({ context, draft: giver, entry: source }, count);
  return { ok: true, count };
}

export function planRefill(touched: Touched, operation: OperationOf<"refill">): Outcome {
  const { context, draft, entry: vessel } = touched;
  if (!field(vessel.item, "uses")?.refillable) return refuse("notRefillable", named(vessel));
  if (quantityOf(vessel.item) === 0) return refuse("noneLeft", named(vessel));
  if (usesMissing(vessel.item, context.now) === 0) return refuse("alreadyFull", named(vessel));
  const drawn = drawFor(touched, operation);
  if (!drawn.ok) return drawn;
  // A source that has become like the vessel has taken it into its own stack.
  const stack = draft.entries.get(vessel.id) ?? draft.entries.get(operation.sourceId ?? "");
  if (stack) fill({ context, draft, entry: stack }, drawn.count);
  return { ok: true };
}
