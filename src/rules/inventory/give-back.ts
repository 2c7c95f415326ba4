import { field } from "../figure/item.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { findBarrier, findOutermost } from "./access.ts";
import type { Draft } from "./draft.ts";
import { type Entry, isLocked } from "./inventory.ts";
import { moveEntries } from "./move.ts";
import type { OperationOf, PlanContext } from "./operations.ts";

/** What is another's in an owner's container, at any depth. A locked one travels as it is. */
function strangersIn(entry: Entry, isOwn: (entry: Entry) => boolean): Entry[] {
  if (isLocked(entry.item)) return [];
  return [...entry.children].flatMap((inner) => (isOwn(inner) ? strangersIn(inner, isOwn) : [inner]));
}

/** Returns to an owner all that a holder carries for it. What the holder has put into those containers stays. */
export function planGiveBack(context: PlanContext, source: Draft, { to }: OperationOf<"giveBack">): Outcome {
  const target = context.drafts.get(to);
  if (!target) return refuse("actorMissing");
  const isOwn = ({ item }: Entry): boolean => field(item, "ownerUuid") === to;
  const lent = [...source.entries.values()].filter(isOwn);
  const barriers = lent.map((entry) => findBarrier(entry, [source, target]));
  const free = lent.filter((_entry, index) => !barriers[index]);
  if (free.length === 0) return barriers[0] ?? refuse("nothingLent");
  const strangers = free.flatMap((entry) => strangersIn(entry, isOwn));
  // A place is named, or they might be packed beside their kind in a container that is about to leave.
  const unpacked = moveEntries(context, source, [...new Set(strangers)], source, {
    destination: { place: "back" },
    exchange: true,
    merge: false,
  });
  if (!unpacked.ok) return unpacked;
  const found = findOutermost(
    source,
    free.map(({ id }) => id),
  );
  return found.ok ? moveEntries(context, source, found.entries, target, { exchange: true }) : found;
}
