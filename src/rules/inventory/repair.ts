import { type Figure, handsOf } from "../figure/figure.ts";
import { type FigureItem, type ItemSystem, quantityOf } from "../figure/item.ts";
import { RULESETS } from "../ruleset/rulesets.ts";
import { Draft, type Edit } from "./draft.ts";
import { handsNeeded, isEquippedSingly, wornSuits } from "./hands.ts";
import type { Entry } from "./inventory.ts";
import { spill } from "./remove.ts";
import { splitOff } from "./stacks.ts";

/**
 * The edits that put right what no plan would have made, and lose nothing. Of a filled stack of containers, one keeps
 * the contents. What cannot be worn or held goes on the back, and there the earlier items have the first claim.
 */
export function planRepair(figure: Figure, newId: () => string): Edit[] {
  const draft = new Draft({ key: "", figure }, RULESETS.combined);
  /** Leaves `kept` of a stack as they are. The others become a stack of their own, with the changes. */
  const setAside = (entry: Entry, kept: number, changes: Partial<ItemSystem>): void => {
    const rest = quantityOf(entry.item) - kept;
    if (rest > 0) draft.patch(kept === 0 ? entry : splitOff(draft, entry, rest, newId()), changes);
  };
  for (const entry of [...draft.entries.values()].filter(({ children }) => children.size > 0)) {
    if (quantityOf(entry.item) === 0) spill(draft, entry);
    else setAside(entry, 1, {});
  }
  if (draft.isStash) return [...draft.edits.values()];

  const stowed = { place: "back" } as const;
  wornSuits(draft).forEach((suit, index) => setAside(suit, index === 0 ? 1 : 0, stowed));
  let free = handsOf(figure);
  // Editing an entry moves it to the end of its place, so the order is taken from the entries.
  for (const entry of Array.from(draft.entries.values())) {
    const { item } = entry;
    if (item.system?.halfDrawn && free < 1) draft.patch(entry, { halfDrawn: false });
    else if (item.system?.halfDrawn) free--;
    if (!draft.at("hand").has(entry)) continue;
    const some = isEquippedSingly(item) ? Math.floor(free / handsNeeded(item, 1)) : 0;
    const kept = handsNeeded(item) <= free ? quantityOf(item) : some;
    free -= handsNeeded(item, kept);
    setAside(entry, kept, stowed);
  }
  return [...draft.edits.values()];
}

/** Whether `planRepair` could have anything to do about this item. Most items are spared the search. */
export function mayNeedRepair({ type, system }: FigureItem): boolean {
  return (
    type === "container" ||
    !!system?.containerId ||
    !!system?.halfDrawn ||
    system?.place === "hand" ||
    system?.place === "worn"
  );
}
