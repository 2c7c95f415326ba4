import { SYSTEM_ID } from "../../id.ts";
import { type FigureItem, storedPlace } from "../../rules/figure/item.ts";
import { Inventory, subtreeOf } from "../../rules/inventory/inventory.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { dataOf, type ItemData } from "./item-data.ts";

/** Items in the sidebar or a compendium are a flat list too, in which contents name their container. */
export async function neighborsOf(item: Item.Implementation): Promise<FigureItem[]> {
  if (item.actor) return [...(item.actor.figure.items ?? [])];
  const pack = item.pack ? game.packs.get(item.pack) : undefined;
  const items = pack ? await pack.getDocuments() : game.items.contents;
  return items as unknown as FigureItem[];
}

/** The data of an item and of all that is in it, ready to be copied to an actor. */
export async function withContents(item: Item.Implementation): Promise<ItemData[]> {
  const entry =
    item.type === "container"
      ? new Inventory({ items: await neighborsOf(item) }).entries.get(item.id ?? "")
      : undefined;
  const members = entry ? subtreeOf(entry).map((member) => member.item) : [item as unknown as FigureItem];
  return members.map(dataOf).map((data, index) => {
    const loosened =
      index === 0 && storedPlace(data) === "container" ? { place: "back" as const, containerId: null } : {};
    return { ...data, _id: data._id ?? foundry.utils.randomID(), system: { ...data.system, ...loosened } };
  });
}

/** Fills in defaults, and refuses what Foundry would refuse, before anything is sent. */
function complete(data: object): Outcome<{ items: ItemData[] }> {
  try {
    const source = new Item.implementation(foundry.utils.deepClone(data) as Item.CreateData).toObject();
    return {
      ok: true,
      items: [{ ...source, _id: source._id ?? foundry.utils.randomID() } as unknown as ItemData],
    };
  } catch (error) {
    const name = "name" in data ? String(data.name) : "";
    return refuse("invalidItem", { name, message: error instanceof Error ? error.message : String(error) });
  }
}

/** The data to add for a mix of documents and plain data. A container that is listed with its contents gets them once. */
export async function gather(sources: readonly object[]): Promise<Outcome<{ items: ItemData[] }>> {
  const documents = new Map<string, ItemData>();
  const plain: ItemData[] = [];
  for (const source of sources) {
    if (source instanceof Item) {
      const [outer, ...contents] = await withContents(source as unknown as Item.Implementation);
      if (outer && !documents.has(outer._id)) documents.set(outer._id, outer);
      for (const data of contents) documents.set(data._id, data);
      continue;
    }
    const completed = complete(source);
    if (!completed.ok) return completed;
    plain.push(...completed.items);
  }
  return { ok: true, items: [...documents.values(), ...plain] };
}

/** The kinds of coin that change can be given in: the world's own, else those of the system's compendia. */
export async function mint(): Promise<ItemData[]> {
  const isCoin = (item: { type: string }): boolean => item.type === "coin";
  const own = game.items.filter(isCoin);
  const packs = game.packs.filter(
    (pack) => pack.metadata.packageName === SYSTEM_ID && pack.documentName === "Item",
  );
  const shipped =
    own.length > 0 ? [] : await Promise.all(packs.map((pack) => pack.getDocuments({ type: "coin" })));
  return ([...own, ...shipped.flat()] as unknown as FigureItem[]).map(dataOf);
}
