import type { Figure } from "../figure/figure.ts";
import { type FigureItem, plainItem, quantityOf, withFields } from "../figure/item.ts";
import { checkInventories } from "../inventory/faults.ts";
import { ancestorsOf, Inventory } from "../inventory/inventory.ts";
import type { MoveOperation } from "../inventory/operations.ts";
import { exceeds, fromTicks, toTicks } from "../measure/ticks.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { RULESETS } from "../ruleset/rulesets.ts";
import { LOAD_STATES, type LoadState, type Ruleset } from "../ruleset/types.ts";
import { baggageOf, valueUnitOf } from "./lots.ts";
import { cheapestToLeave } from "./solver/index.ts";
import { isNoWorse, type Stage, stagesOf } from "./stages.ts";
import { usableTicks } from "./sums.ts";

/** The heaviest load state to accept, or the lowest MA. */
export type LightenTarget = LoadState | number;

/** Part or all of a stack. A container takes its contents along, and they are not listed. */
export interface Drop {
  itemId: string;
  quantity: number;
}

/** `unproved` is there only if the search hit its step limit, so that a cheaper choice may exist. */
export type Lightening = Outcome<{ drops: Drop[]; unproved?: true }>;

export function meets({ state, movement }: Omit<Stage, "limit">, target: LightenTarget): boolean {
  return typeof target === "number" ? movement.ma >= target : isNoWorse(state, target);
}

/** The heaviest load, up to the present one, at which the target is met. */
function findLimit(inventory: Inventory, target: LightenTarget): Outcome<{ limit: number }> {
  const stages = stagesOf(inventory.figure, inventory.ruleset);
  const present = stages.findIndex(({ limit }) => !exceeds(inventory.load, limit));
  const stage = stages.slice(0, present + 1).findLast((each) => meets(each, target));
  if (stage) return { ok: true, limit: stage.limit };
  if (typeof target !== "number") return refuse("noSuchBand", { state: target });
  return refuse("tooSlow", { ma: target, best: Math.max(...stages.map(({ movement }) => movement.ma)) });
}

/**
 * The things to put down to meet a target. It gives up the least value, and among equals the least mass. For a rider
 * it is the `mount` that must meet the target, and that one's `riderMass` includes the rider.
 */
export function planLighten(
  figure: Figure,
  target: LightenTarget,
  ruleset: Ruleset = RULESETS.combined,
  mount?: Figure,
): Lightening {
  const isTarget = typeof target === "number" ? target >= 0 : LOAD_STATES.includes(target);
  if (!isTarget) return refuse("badTarget", { target: String(target) });
  const inventory = new Inventory(figure, ruleset);
  const walker = mount ? new Inventory(mount, ruleset) : inventory;
  const found = checkInventories([inventory]) ?? findLimit(walker, target);
  if (!found.ok) return found;
  if (!exceeds(walker.load, found.limit)) return { ok: true, drops: [] };

  const { lots, pinned } = baggageOf(inventory, valueUnitOf([inventory]));
  const least = pinned + toTicks(figure.riderMass ?? 0) + toTicks(walker.load) - toTicks(inventory.load);
  const room = usableTicks(found.limit) - least;
  if (room < 0) return refuse("cannotLighten", { leastMass: fromTicks(least), limitMass: found.limit });

  const { left, proved } = cheapestToLeave(lots, room);
  const counts = new Map(Array.from(left, ([{ entry }, count]) => [entry, count]));
  const drops = [...inventory.entries.values()]
    .filter((entry) => counts.has(entry) && !ancestorsOf(entry).some((outer) => counts.has(outer)))
    .map((entry) => ({ itemId: entry.id, quantity: counts.get(entry) ?? 0 }));
  return proved ? { ok: true, drops } : { ok: true, drops, unproved: true };
}

/** The figure once it has put drops down. */
export function without(figure: Figure, drops: readonly Drop[]): Figure {
  const counts = new Map(drops.map(({ itemId, quantity }) => [itemId, quantity]));
  const items = figure.items?.map((item): FigureItem => {
    const { _id } = item;
    const quantity = quantityOf(item) - (counts.get(_id) ?? 0);
    return counts.has(_id)
      ? withFields(plainItem(item), quantity ? { quantity } : { place: "ground" })
      : item;
  });
  return { ...figure, items };
}

/** The operations that put drops on the ground. */
export function dropping(holder: string, drops: readonly Drop[]): MoveOperation[] {
  return drops.map(({ itemId, quantity }) => ({
    kind: "move",
    holder,
    itemIds: [itemId],
    quantity,
    destination: { place: "ground" },
  }));
}
