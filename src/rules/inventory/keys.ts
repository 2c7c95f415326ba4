import { field, type FigureItem, isCarried, quantityOf } from "../figure/item.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { ancestorsOf, type Inventory, isLocked, isLockedAway, named, topPlaceOf } from "./inventory.ts";

function normalized(name: string = ""): string {
  return name.trim().toLowerCase();
}

/** Whether a figure carries the key that a container's lock names, anywhere but behind a lock. */
export function bearsKey({ entries }: Inventory, container: FigureItem): boolean {
  const key = normalized(keyNameOf(container));
  return (
    key !== "" &&
    [...entries.values()].some(
      (entry) =>
        normalized(entry.item.name) === key &&
        entry.item._id !== container._id &&
        quantityOf(entry.item) > 0 &&
        isCarried(topPlaceOf(entry)) &&
        !isLockedAway(entry),
    )
  );
}

/** Refuses a change that leaves a thing outside the locked container that it was in, as deleting that container would. */
export function findBrokenLock(before: Inventory, after: Inventory): Refusal | null {
  for (const entry of before.entries.values()) {
    const lock = ancestorsOf(entry).find(({ item }) => isLocked(item));
    const now = lock && after.entries.get(entry.id);
    if (lock && now && !ancestorsOf(now).some(({ id }) => id === lock.id))
      return refuse("staysLockedIn", named(lock));
  }
  return null;
}

/** Empty if the lock names no key. */
export function keyNameOf(item: FigureItem): string {
  return item.type === "container" ? field(item, "keyName").trim() : "";
}
