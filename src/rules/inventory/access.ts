import { isNatural } from "../figure/item.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import type { Draft } from "./draft.ts";
import {
  ancestorsOf,
  type Entry,
  groundSpotOf,
  type Inventory,
  isLocked,
  named,
  rootOf,
} from "./inventory.ts";
import type { PlanContext } from "./operations.ts";

export function findEntry(inventory: Inventory, id: string): Outcome<{ entry: Entry }> {
  const entry = inventory.entries.get(id);
  if (entry) return { ok: true, entry };
  const natural = inventory.naturals.get(id);
  return natural && isNatural(natural.item) ? refuse("natural", named(natural)) : refuse("itemMissing");
}

/** The selected entries, less those that travel anyway inside a selected container. */
export function findOutermost(inventory: Inventory, ids: readonly string[]): Outcome<{ entries: Entry[] }> {
  const selected = new Set<Entry>();
  for (const id of ids) {
    const found = findEntry(inventory, id);
    if (!found.ok) return found;
    selected.add(found.entry);
  }
  const entries = [...selected].filter((entry) => !ancestorsOf(entry).some((outer) => selected.has(outer)));
  return { ok: true, entries };
}

/** Whether one of the holders can get to where an entry lies. */
export function isInReach(entry: Entry, holders: readonly Draft[]): boolean {
  const spot = groundSpotOf(entry);
  return (
    !spot ||
    holders.some(({ holder, entries }) => holder.reaches?.(spot, entries.get(entry.id) === entry) ?? true)
  );
}

/** Why none of the holders can touch an entry or, with `inside`, what it holds. */
export function findBarrier(
  entry: Entry,
  holders: readonly Draft[],
  inside: boolean = false,
): Refusal | null {
  if (!isInReach(entry, holders)) return refuse("notBeside", named(rootOf(entry)));
  const containers = inside ? [entry, ...ancestorsOf(entry)] : ancestorsOf(entry);
  const lock = containers.findLast((container) => isLocked(container.item));
  return lock ? refuse("locked", named(lock)) : null;
}

/** An entry that its holder can touch. */
export function findTouchable(draft: Draft, id: string): Outcome<{ entry: Entry }> {
  const found = findEntry(draft, id);
  return (found.ok && findBarrier(found.entry, [draft])) || found;
}

/** A stack, with the draft that it is in and the plan that changes it. */
export interface Touched {
  context: PlanContext;
  draft: Draft;
  entry: Entry;
}
