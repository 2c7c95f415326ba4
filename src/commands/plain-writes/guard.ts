import { valueAfter } from "../../data/operators.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { report } from "../../notify.ts";
import { itemsOutsideActors } from "../../queries/inventory/item-sources.ts";
import { type FigureItem, plainItem } from "../../rules/figure/item.ts";
import { findFault, findFilledStack, findMisfit } from "../../rules/inventory/faults.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { findBrokenLock } from "../../rules/inventory/keys.ts";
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
  const added = created.map((item, index) => ({
    ...plainItem(item),
    _id: (keepId && item._id) || `#${index}`,
  }));
  const isAffected = actor.type === "stash" || added.some((item) => item.system?.containerId);
  return !isAffected || allow(findFault(...compare(actor, [...items, ...added])));
}

/** Any of its fields may be one of Foundry's operators. */
type Update = Partial<FigureItem>;

function updated(items: readonly FigureItem[], updates: readonly Update[]): FigureItem[] {
  const byId = new Map(updates.map((update) => [update._id, update]));
  return items.map((item) => {
    const { _id, type, name, system } = item;
    const update = byId.get(_id);
    return update
      ? ({
          _id,
          type: valueAfter(type, update.type),
          name,
          system: valueAfter(system, update.system),
        } as FigureItem)
      : item;
  });
}

export function allowsUpdate(actor: Actor.Implementation, updates: readonly Update[]): boolean {
  if (!updates.some((update) => update.system ?? update.type)) return true;
  const [before, after] = compare(actor, updated(actor.figure.items ?? [], updates));
  const lock = game.user.isGM ? null : findBrokenLock(before, after);
  return allow(lock ?? findFault(before, after) ?? findMisfit(before, after));
}

/**
 * For the sidebar or a compendium, where one of `updates` and `created` is empty. A kit is checked for room when it
 * reaches an actor, so that it can be put together in any order.
 */
export async function allowsOutsideActors(
  pack: string | null,
  updates: readonly Update[],
  created: readonly FigureItem[],
): Promise<boolean> {
  const mayFillStack =
    created.some(({ system }) => system?.containerId) ||
    updates
      .map(({ system }) => valueAfter<Update["system"]>({}, system))
      .some((system) => system?.containerId || (system?.quantity ?? 1) !== 1);
  if (!mayFillStack) return true;
  const items = await itemsOutsideActors(pack);
  const after = new Map(
    [...updated(items, updates), ...created].map((item, index) => [item._id ?? index, item]),
  );
  return allow(findFilledStack(new Inventory({ items }), new Inventory({ items: [...after.values()] })));
}
