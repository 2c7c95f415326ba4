import { activeRuleset } from "../../data/ruleset-setting.ts";
import { report } from "../../notify.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { findFault, findMisfit } from "../../rules/inventory/faults.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { LIMITS } from "../../rules/limits.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";

// Macros, modules and item sheets write to items without a plan. These checks hold them to the same limits.

function compare(actor: Actor.Implementation, items: FigureItem[]): [Inventory, Inventory] {
  return [
    new Inventory(actor.figure, activeRuleset()),
    new Inventory({ ...actor.figure, items }, activeRuleset()),
  ];
}

function allow(fault: Refusal | null): boolean {
  return report(fault ?? { ok: true }).ok;
}

export function allowsCreation(
  actor: Actor.Implementation,
  created: readonly FigureItem[],
  keepId: boolean,
): boolean {
  const { items = [] } = actor.figure;
  if (items.length + created.length > LIMITS.itemsPerActor)
    return allow(refuse("tooManyItems", { limit: LIMITS.itemsPerActor }));
  const added = created.map(({ _id, type, name, system }, index) => ({
    _id: (keepId && _id) || `#${index}`,
    type,
    name,
    system,
  }));
  const isAffected = actor.type === "stash" || added.some((item) => item.system?.containerId);
  return !isAffected || allow(findFault(...compare(actor, [...items, ...added])));
}

export function allowsUpdate(actor: Actor.Implementation, updates: readonly Partial<FigureItem>[]): boolean {
  const changes = new Map(
    updates.filter((update) => update.system).map((update) => [update._id, update.system]),
  );
  if (changes.size === 0) return true;
  const items = (actor.figure.items ?? []).map((item) => {
    const { _id, type, name, system } = item;
    return changes.has(_id) ? { _id, type, name, system: { ...system, ...changes.get(_id) } } : item;
  });
  const [before, after] = compare(actor, items);
  return allow(findFault(before, after) ?? findMisfit(before, after));
}
