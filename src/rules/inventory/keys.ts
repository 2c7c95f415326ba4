import {
  anyField,
  type Closure,
  field,
  type FigureItem,
  type ItemSystem,
  quantityOf,
} from "../figure/item.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { ancestorsOf, type Entry, type Inventory, isAvailable, isLocked, named } from "./inventory.ts";

function normalized(name: string = ""): string {
  return name.trim().toLowerCase();
}

/** Whether a figure carries the thing that the GM gave the name of a container's key, anywhere but behind a lock. */
export function bearsKey({ entries }: Inventory, container: FigureItem): boolean {
  const key = normalized(anyField(container, "keyName"));
  const isKey = ({ item }: Entry): boolean =>
    normalized(field(item, "gmName") || item.name) === key &&
    !field(item, "homemade") &&
    item._id !== container._id &&
    quantityOf(item) > 0;
  return key !== "" && [...entries.values()].some((entry) => isKey(entry) && isAvailable(entry));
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

/** What goes with locking a container: it is closed, by a closure that can take a lock. */
export function shutting(closure: Closure): Pick<ItemSystem, "closure" | "opened"> {
  return { closure: closure === "open" ? "slow" : closure, opened: false };
}
