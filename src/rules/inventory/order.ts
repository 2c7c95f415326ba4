import type { FigureItem } from "../figure/item.ts";
import { type Draft, SORT_GAP } from "./draft.ts";
import type { Entry } from "./inventory.ts";

/** The manual order. Items that were never sorted keep the order that they were stored in. */
export function sortOf({ item }: { item: FigureItem }): number {
  return item.sort ?? 0;
}

export function bySort(a: { item: FigureItem }, b: { item: FigureItem }): number {
  return sortOf(a) - sortOf(b);
}

/** Sorts entries, in the order given, in front of a sibling. The others are renumbered only if there is no gap. */
export function sortBefore(draft: Draft, entries: readonly Entry[], before: Entry): void {
  const siblings = draft.siblingsOf(before);
  const moving = new Set(entries.filter((entry) => entry !== before && siblings.has(entry)));
  const others = [...draft.entries.values()]
    .filter((entry) => siblings.has(entry) && !moving.has(entry))
    .sort(bySort);
  const index = others.indexOf(before);
  const high = before.item.sort ?? 0;
  const low = index > 0 ? (others[index - 1]?.item.sort ?? 0) : high - SORT_GAP * (moving.size + 1);
  const gap = Math.floor((high - low) / (moving.size + 1));
  if (gap > 0) [...moving].forEach((entry, rank) => draft.patch(entry, {}, low + gap * (rank + 1)));
  else for (const entry of others.toSpliced(index, 0, ...moving)) draft.patch(entry, {}, draft.nextSort());
}
