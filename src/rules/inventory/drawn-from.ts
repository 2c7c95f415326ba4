import { field, isCarried, type ItemSystem } from "../figure/item.ts";
import { isSuitOfArmor } from "./hands.ts";
import {
  containerIdOf,
  type Destination,
  type Entry,
  type Inventory,
  locationOf,
  topPlaceOf,
} from "./inventory.ts";
import type { Trip } from "./room.ts";

function isOut({ place }: Destination): boolean {
  return place === "hand" || place === "ground";
}

/** An item remembers its place for as long as it is in its holder's hand or lies on the ground. */
export function drawnFromAfter({ source, entry, target, destination }: Trip): ItemSystem["drawnFrom"] {
  if (source !== target || !isOut(destination)) return null;
  const from = locationOf(entry);
  return isOut(from)
    ? field(entry.item, "drawnFrom")
    : { place: from.place, containerId: containerIdOf(from) };
}

/** Where a held item came from, if its holder still carries that place. Armor that was taken off is not put on again. */
export function placeDrawnFrom(holder: Inventory, entry: Entry): Destination[] {
  const from = locationOf(entry).place === "hand" ? field(entry.item, "drawnFrom") : null;
  if (!from || (from.place === "worn" && isSuitOfArmor(entry.item))) return [];
  if (from.place !== "container") return isCarried(from.place) ? [{ place: from.place }] : [];
  const container = holder.entries.get(from.containerId ?? "");
  return container && isCarried(topPlaceOf(container))
    ? [{ place: "container", containerId: container.id }]
    : [];
}
