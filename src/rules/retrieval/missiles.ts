import type { Turn } from "../costs/turn.ts";
import { field, type FigureItem, quantityOf } from "../figure/item.ts";
import { isAmmunition } from "../inventory/hands.ts";
import type { Entry, Inventory } from "../inventory/inventory.ts";
import { isAtHand } from "./route.ts";

/** The kind of every thrown weapon. No kind of ammunition is blank, so none can be mistaken for it. */
export const THROWN = "";

export function ammunitionKind(item: FigureItem): string {
  return item.type === "gear" || item.type === "weapon" ? field(item, "ammunition").trim().toLowerCase() : "";
}

function missileKind(item: FigureItem): string | null {
  if (isAmmunition(item)) return ammunitionKind(item);
  return item.type === "weapon" && field(item, "thrown") ? THROWN : null;
}

/** The stack that a shot uses up: what is in hand first. */
export function findShot(inventory: Inventory, kind: string): Entry | undefined {
  return [...inventory.at("hand"), ...inventory.entries.values()].find(
    (entry) => missileKind(entry.item) === kind && quantityOf(entry.item) > 0 && isAtHand(entry),
  );
}

/** Whether an item can be drawn for nothing, since the figure's last act was to shoot or throw one like it. */
export function isFreeReplacement(entry: Entry, turn: Turn): boolean {
  return turn.active && turn.spends.at(-1)?.missile === missileKind(entry.item) && isAtHand(entry);
}
