import { field, type FigureItem } from "../figure/item.ts";
import type { Draft } from "./draft.ts";

/** Two holders, and whether the first only lends what passes between them. */
export interface Handover {
  source: Draft;
  target: Draft;
  lend?: boolean;
}

/** Whose a thing is once it has changed hands. Null if it is its new holder's own. */
export function ownerAfter(item: FigureItem, { source, target, lend }: Handover): string | null {
  const before = field(item, "ownerUuid");
  if (source === target) return before;
  // What goes into a stash can be sold or looted, and a copy from outside is a new thing unless it is lent.
  if (target.isStash || !(source.holder.key || lend)) return null;
  const owner = before ?? ((lend && !source.isStash && source.holder.key) || null);
  return owner === target.holder.key ? null : owner;
}
