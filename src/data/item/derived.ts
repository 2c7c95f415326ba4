import { changesTo, onEach } from "../../hooks.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { feltTicks, weigh } from "../../rules/figure/weigh.ts";
import { fromTicks } from "../../rules/measure/ticks.ts";
import { asFigureItems, isItem } from "../adapter.ts";
import { activeRuleset } from "../ruleset-setting.ts";

/** What an item that has mass derives for itself, as `system.derived`. It is never stored. */
export interface ItemDerived {
  /** The stack with all that is in it. A container with a fixed mass counts as that. */
  mass: number;
}

/** An Item is prepared before its neighbors are, so this counts a container as empty until `weighContents` is called. */
export function deriveItem(item: FigureItem): ItemDerived {
  return { mass: fromTicks(feltTicks(item, 0)) };
}

/** Adds their contents to the mass of the containers among some items that have all been prepared. */
export function weighContents(items: readonly FigureItem[]): void {
  if (!items.some(({ type }) => type === "container")) return;
  for (const { item, felt } of weigh(items, activeRuleset().load).boxes.values())
    if (isItem(item) && "derived" in item.system) item.system.derived.mass = fromTicks(feltTicks(item, felt));
}

/** Keeps the containers of the sidebar weighed. A write of many items weighs them once. */
export function weighSidebar(): void {
  let isDue = false;
  const weighAll = (): void => {
    isDue = false;
    weighContents(asFigureItems(game.items.contents));
  };
  Hooks.once("setup", weighAll);
  onEach(changesTo("Item"), ({ parent, pack }: Item.Implementation) => {
    if (parent || pack || isDue) return;
    isDue = true;
    queueMicrotask(weighAll);
  });
}
