import { asFigureItems, dataOf, isItem, type ItemData } from "../../data/adapter.ts";
import { completeNewItem } from "../../data/item/gear.ts";
import { type FigureItem, storedPlace, withFields } from "../../rules/figure/item.ts";
import { Inventory, subtreeOf } from "../../rules/inventory/inventory.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { censor, visibleItems } from "./secrets.ts";

/** Items in the sidebar or a compendium are a flat list too, in which contents name their container. */
export async function itemsOutsideActors(packId: string | null): Promise<FigureItem[]> {
  const pack = packId ? game.packs.get(packId) : undefined;
  const documents: unknown[] = pack ? await pack.getDocuments() : game.items.contents;
  return asFigureItems(documents.filter(isItem));
}

export async function neighborsOf(item: Item.Implementation): Promise<FigureItem[]> {
  return item.actor ? [...(item.actor.figure.items ?? [])] : itemsOutsideActors(item.pack);
}

/** All that is in a container, at any depth, each container before its contents. */
export function contentsIn({ entries }: Inventory, containerId: string | null): FigureItem[] {
  const entry = entries.get(containerId ?? "");
  return (entry ? subtreeOf(entry) : []).slice(1).map(({ item }) => item);
}

/** The data of an item and of all that is in it, ready to be copied to an actor. `known` keeps its neighbors for later calls. */
export async function withContents(
  item: Item.Implementation,
  known: Map<unknown, Inventory> = new Map(),
): Promise<ItemData[]> {
  const { actor, pack } = item;
  // A copy belongs to whoever makes it, so it must hold nothing that another's actor keeps from them.
  const isAnothers = !!actor && !pack && !actor.isOwner;
  if (item.type === "container" && !known.has(actor ?? pack))
    known.set(
      actor ?? pack,
      new Inventory({ items: actor && !pack ? visibleItems(actor) : await neighborsOf(item) }),
    );
  const inventory = known.get(actor ?? pack);
  const members = [item, ...(inventory ? contentsIn(inventory, item.id) : [])].map(dataOf);
  return (isAnothers ? censor(members) : members).map((data, index) => {
    const loosened =
      index === 0 && storedPlace(data) === "container" ? { place: "back" as const, containerId: null } : {};
    return withFields({ ...data, _id: data._id ?? foundry.utils.randomID() }, loosened);
  });
}

/** Fills in defaults, and refuses what Foundry would refuse, before anything is sent. */
export function complete(data: object): Outcome<{ item: ItemData }> {
  try {
    const item = new Item.implementation(foundry.utils.deepClone(data) as Item.CreateData);
    completeNewItem(item, game.user);
    return { ok: true, item: dataOf(item) };
  } catch (error) {
    const name = "name" in data ? String(data.name) : "";
    return refuse("invalidItem", { name, message: error instanceof Error ? error.message : String(error) });
  }
}

/** The data to add for a mix of documents and plain data. A container that is listed with its contents gets them once. */
export async function gather(sources: readonly object[]): Promise<Outcome<{ items: ItemData[] }>> {
  const families: { uuid: string; members: ItemData[] }[] = [];
  const inside = new Set<string>();
  const known = new Map<unknown, Inventory>();
  const plain = new Map<string, ItemData>();
  for (const source of sources) {
    if (isItem(source)) {
      const members = await withContents(source, known);
      const uuid = String(source.uuid);
      for (const { _id } of members.slice(1)) inside.add(uuid.replace(/\w+$/, _id));
      families.push({ uuid, members });
      continue;
    }
    const completed = complete(source);
    if (!completed.ok) return completed;
    // Of plain items that share an id, the first is the one that others can name as their container.
    const { item } = completed;
    if (!item._id || plain.has(item._id)) item._id = foundry.utils.randomID();
    plain.set(item._id, item);
  }
  // Documents can share ids too, so each one's family gets its own.
  const copies = families.flatMap(({ uuid, members }, index) =>
    (inside.has(uuid) ? [] : members).map((data, place) =>
      withFields(
        { ...data, _id: `${data._id} ${index}` },
        place === 0 ? {} : { containerId: `${data.system?.containerId} ${index}` },
      ),
    ),
  );
  return { ok: true, items: [...copies, ...plain.values()] };
}
