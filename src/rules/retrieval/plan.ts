import { deriveFigure } from "../figure/derive.ts";
import type { Figure } from "../figure/figure.ts";
import { findEntry } from "../inventory/access.ts";
import { checkInventories } from "../inventory/faults.ts";
import { freeHands, handsNeeded, isEquippedSingly } from "../inventory/hands.ts";
import { type Entry, Inventory, named } from "../inventory/inventory.ts";
import { isSameThing } from "../inventory/stacks.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import { RULESETS } from "../ruleset/rulesets.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { chanceOf } from "./odds.ts";
import { routeTo } from "./route.ts";

export interface RetrievalStep {
  kind: "open" | "take";
  itemId: string;
  /** Null where nothing is rolled. */
  dice: number | null;
  /** From 0 to 1. */
  chance: number;
}

/** Why the figure has no hand for one of an entry. */
export function checkHands(inventory: Inventory, entry: Entry): Refusal | null {
  const needed = handsNeeded(entry.item, 1);
  const free = Math.max(0, freeHands(inventory, entry));
  const joinsStack =
    !isEquippedSingly(entry.item) &&
    entry.item.type !== "container" &&
    [...inventory.at("hand")].some(({ item }) => isSameThing(item, entry.item));
  return needed <= free || joinsStack ? null : refuse("noFreeHand", { ...named(entry), needed, free });
}

/** The steps that get one of an item into the hand, outermost first, with the dice and the odds of each. */
export function planRetrieval(
  figure: Figure,
  itemId: string,
  ruleset: Ruleset = RULESETS.combined,
): Outcome<{ steps: RetrievalStep[] }> {
  const inventory = new Inventory(figure, ruleset);
  const found = checkInventories([inventory]) ?? findEntry(inventory, itemId);
  if (!found.ok) return found;
  const route = routeTo(found.entry, ruleset.retrieval);
  if (!route.ok) return route;
  const { adjDex } = deriveFigure(figure, ruleset);
  const steps = route.legs.map(({ kind, entry, dice }) => ({
    kind,
    itemId: entry.id,
    dice,
    chance: dice === null ? 1 : chanceOf(dice, adjDex, ruleset.retrieval.automaticResults),
  }));
  return checkHands(inventory, found.entry) ?? { ok: true, steps };
}
