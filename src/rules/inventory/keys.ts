import { field, type FigureItem, isCarried, quantityOf } from "../figure/item.ts";
import { type Inventory, isLockedAway, topPlaceOf } from "./inventory.ts";

function normalized(name: string = ""): string {
  return name.trim().toLowerCase();
}

/** Whether a figure carries the key that a container's lock names, anywhere but behind a lock. */
export function bearsKey({ entries }: Inventory, container: FigureItem): boolean {
  const key = normalized(field(container, "keyName"));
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
