import { asFigureItems, dataOf, isItem, type ItemData } from "../../data/adapter.ts";
import { completeNewItem } from "../../data/item/gear.ts";
import { HOMEMADE, namingAfter } from "../../data/item/keys.ts";
import { itemsOutsideActors } from "../../queries/inventory/item-sources.ts";
import { visibleItems, withSecretsOf } from "../../queries/inventory/secrets.ts";
import type { Figure, FigureSystem } from "../../rules/figure/figure.ts";
import { type FigureItem, type ItemSystem, withFields } from "../../rules/figure/item.ts";
import { Inventory, subtreeOf } from "../../rules/inventory/inventory.ts";
import { mayNeedRepair, planRepair } from "../../rules/inventory/repair.ts";
import { creating, updating, type Write } from "../../writer/write.ts";

// An import or a macro can bring data that no plan would have made. Refusing it would lose it, so it is put right.

interface Repairs {
  changed: { item: FigureItem; system: Partial<ItemSystem> }[];
  added: ItemData[];
}

function repairsFor(figure: Figure): Repairs {
  const repairs: Repairs = { changed: [], added: [] };
  for (const { entry, template, isNew, changes } of planRepair(figure, () => foundry.utils.randomID())) {
    if (isNew) repairs.added.push({ ...changedData(template, changes), _id: entry.id });
    else repairs.changed.push({ item: template, system: changes });
  }
  return repairs;
}

function changedData(item: FigureItem, changes: Partial<ItemSystem>): ItemData {
  return withFields(dataOf(item), changes);
}

/** The items' complete data, since an unlinked token must store the whole of each item that it overrides. */
function repairedData({ changed, added }: Repairs): ItemData[] {
  return [...changed.map(({ item, system }) => changedData(item, system)), ...added];
}

/** The sidebar and compendia have no hands, and nothing is worn there. */
function asStash(items: readonly FigureItem[]): Figure {
  return { type: "stash", items };
}

export function repairNewActor(actor: Actor.Implementation): void {
  // Foundry calls no `_preCreate` for the items that come with an actor.
  for (const item of actor.items) completeNewItem(item, game.user);
  const items = repairedData(repairsFor(actor.figure));
  if (items.length > 0) actor.updateSource({ items } as Actor.UpdateData);
}

/**
 * The items of a player's update of an actor, which Foundry passes to no item's `_preUpdate`. They make and spoil no key.
 * Items that `replace` the actor's come from a file, which lacks what the player may not know, so that is put back.
 */
function asPlayers(actor: Actor.Implementation, listed: readonly ItemData[], replace: boolean): ItemData[] {
  const items = listed.map((entry) => {
    const item = actor.items.get(entry._id);
    if (!item) return withFields(entry, HOMEMADE);
    const stored = dataOf(item);
    const whole = replace ? withSecretsOf(stored, entry) : entry;
    return withFields(whole, namingAfter(stored, entry.name));
  });
  if (!replace) return items;
  const known = new Set([...listed, ...visibleItems(actor)].map(({ _id }) => _id));
  const kept = new Set(listed.map(({ _id }) => _id));
  for (const { id, item, parent } of new Inventory(actor.figure).roots.flatMap(subtreeOf)) {
    if (known.has(id) || !kept.has(parent?.id ?? "")) continue;
    kept.add(id);
    items.push(dataOf(item));
  }
  return items;
}

/**
 * Adds to an update of an actor whatever its items then need, as when it brings items or takes a hand away.
 * With `replaces`, the items that the update lists are all that the actor will have.
 */
export function repairActorUpdate(actor: Actor.Implementation, update: object, replaces: boolean): void {
  const changes = update as { items?: Partial<ItemData>[]; system?: Partial<FigureSystem> };
  const hands = changes.system?.hands;
  if (!Array.isArray(changes.items) && hands === undefined) return;

  const { figure } = actor;
  const given = (changes.items ?? []).map((entry) => ({
    ...(foundry.utils.expandObject(entry instanceof Item ? entry.toObject() : entry) as ItemData),
    _id: entry._id ?? foundry.utils.randomID(),
  }));
  const replacesAll = replaces && !!changes.items;
  const listed = game.user.isGM ? given : asPlayers(actor, given, replacesAll);
  if (changes.items && !game.user.isGM) changes.items = listed;
  const items = new Map((replacesAll ? [] : (figure.items ?? [])).map((item) => [item._id, item]));
  for (const entry of listed) {
    const present = items.get(entry._id);
    const data = foundry.utils.mergeObject(present ? dataOf(present) : {}, entry, { inplace: false });
    // What is already in a hand or worn stays there, so all that this update touches goes to the end.
    items.delete(entry._id);
    items.set(entry._id, cleaned(data as ItemData));
  }
  const system = hands === undefined ? figure.system : { ...figure.system, hands: Number(hands) };
  const repaired = repairedData(repairsFor({ ...figure, system, items: [...items.values()] }));
  if (repaired.length === 0) return;
  const untouched = replacesAll || !replaces ? listed : (figure.items ?? []).map(dataOf);
  changes.items = [...new Map([...untouched, ...repaired].map((item) => [item._id, item])).values()];
}

/** Data as Foundry will store it. What is invalid is left for Foundry to refuse. */
function cleaned(data: ItemData): ItemData {
  try {
    return dataOf(new Item.implementation(foundry.utils.deepClone(data) as Item.CreateData));
  } catch {
    return data;
  }
}

/** Puts right the items that are about to be created, and appends the stacks that this splits off. */
export async function repairNewItems(documents: Item.Implementation[], keepId: boolean): Promise<void> {
  const [first] = documents;
  if (!first || !asFigureItems(documents).some(mayNeedRepair)) return;
  const byId = new Map(
    documents.map((document, index) => [(keepId && document.id) || `#${index}`, document]),
  );
  const created = Array.from(byId, ([_id, document]) => ({ ...dataOf(document), _id }));
  const figure = first.actor?.figure ?? asStash(await itemsOutsideActors(first.pack));
  const present = (figure.items ?? []).filter(({ _id }) => !byId.has(_id));
  // The data of an item that is already there cannot change in this write, so a fault of its own is left alone.
  const edits = planRepair({ ...figure, items: [...present, ...created] }, () => foundry.utils.randomID());
  for (const { entry, template, isNew, changes } of edits) {
    const document = byId.get(template._id);
    if (document && !isNew) document.updateSource({ system: changes } as Item.UpdateData);
    else if (document) {
      const data = { ...changedData(template, changes), _id: keepId ? entry.id : null };
      documents.push(
        new Item.implementation(data as Item.CreateData, { parent: first.actor, pack: first.pack }),
      );
    }
  }
}

/** The act that puts right the items of one of the world's actors. */
export function repairing(actor: Actor.Implementation): Write[] {
  const { changed, added } = repairsFor(actor.figure);
  return [
    ...added.map((data) => creating("Item", actor.uuid, data)),
    ...changed.flatMap(({ item, system }) => (isItem(item) ? updating(item, { system }) : [])),
  ];
}

/**
 * For a migration, which reaches compendia too: puts right the stored items of an actor or,
 * with none, of the sidebar or a compendium. Throws if a write fails.
 */
export async function repairStoredItems(
  actor: Actor.Implementation | null,
  pack: string | null = null,
): Promise<void> {
  const { changed, added } = repairsFor(actor?.figure ?? asStash(await itemsOutsideActors(pack)));
  const where = { parent: actor, pack: actor?.pack ?? pack };
  const demand = (written: readonly unknown[], count: number): void => {
    if (written.length !== count) throw new Error("Foundry refused the repair.");
  };
  // The new stacks start empty, so that a failure between the two writes neither doubles nor loses anything.
  if (added.length > 0) {
    const empty = added.map((data) => changedData(data, { quantity: 0 })) as Item.CreateData[];
    const options = { ...where, keepId: true, packAndPaceCount: added.length };
    demand(await Item.implementation.createDocuments(empty, options), added.length);
  }
  const updates = [
    ...changed.map(({ item, system }) => ({ _id: item._id, system })),
    ...added.map(({ _id, system }) => ({ _id, system: { quantity: system?.quantity } })),
  ];
  if (updates.length === 0) return;
  const options = { ...where, diff: false, packAndPaceCount: updates.length };
  demand(await Item.implementation.updateDocuments(updates as Item.UpdateData[], options), updates.length);
}

export function needsRepair({ figure }: Actor.Implementation): boolean {
  return !!figure.items?.some(mayNeedRepair) && planRepair(figure, () => foundry.utils.randomID()).length > 0;
}
