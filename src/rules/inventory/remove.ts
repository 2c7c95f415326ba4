import { field } from "../figure/item.ts";
import type { Outcome } from "../refusal.ts";
import { findEntry, findOutermost } from "./access.ts";
import type { Draft } from "./draft.ts";
import { containerIdOf, type Entry, locationOf } from "./inventory.ts";
import type { OperationOf } from "./operations.ts";

/** Leaves a container's contents where it was. What it held in a hand, worn or hidden goes on the back. */
export function spill(draft: Draft, container: Entry): void {
  const location = locationOf(container);
  const place = ["hand", "worn", "hidden"].includes(location.place) ? "back" : location.place;
  const changes = { place, containerId: containerIdOf(location), ground: field(container.item, "ground") };
  for (const child of Array.from(container.children)) draft.patch(child, changes);
}

export function planDelete(draft: Draft, { itemIds: ids, contents }: OperationOf<"delete">): Outcome {
  const itemIds = ids.filter((id) => !draft.naturals.has(id));
  for (const entry of new Set(ids.flatMap((id) => draft.naturals.get(id) ?? []))) draft.remove(entry);
  if (contents === "delete") {
    const found = findOutermost(draft, itemIds);
    if (found.ok) for (const entry of found.entries) draft.remove(entry);
    return found;
  }
  for (const id of new Set(itemIds)) {
    const found = findEntry(draft, id);
    if (!found.ok) return found;
    spill(draft, found.entry);
    draft.remove(found.entry);
  }
  return { ok: true };
}
