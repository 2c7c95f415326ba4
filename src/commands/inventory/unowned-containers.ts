import type { ItemData } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { neighborsOf, withContents } from "../../queries/inventory/item-sources.ts";
import { plainItem, withFields } from "../../rules/figure/item.ts";
import type { Holder } from "../../rules/inventory/draft.ts";
import { ancestorsOf, Inventory, rootOf, subtreeOf } from "../../rules/inventory/inventory.ts";
import { planInventory } from "../../rules/inventory/plan.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { creationData } from "./item-writes.ts";

// Containers in the sidebar and in compendia, which belong to no actor.

async function copyInto(
  container: Item.Implementation,
  items: readonly ItemData[],
  sourceId?: string | null,
): Promise<Outcome> {
  const entry = new Inventory({ items: await neighborsOf(container) }).entries.get(container.id ?? "");
  if (!entry) return refuse("containerMissing");
  if ([entry, ...ancestorsOf(entry)].some(({ id }) => id === sourceId))
    return refuse("intoItself", { name: items[0]?.name ?? "" });
  if ((entry.item.system?.quantity ?? 1) !== 1) return refuse("filledStack", { name: container.name });
  // Ignore locks: a container that belongs to no actor is being edited, not opened in play.
  const unlocked = subtreeOf(rootOf(entry)).map(({ item }) => withFields(plainItem(item), { locked: false }));
  const holders: Holder[] = [{ key: container.uuid, figure: { type: "stash", items: unlocked } }];
  const planned = planInventory(
    { holders, ruleset: activeRuleset(), newId: () => foundry.utils.randomID() },
    [
      {
        kind: "add",
        holder: container.uuid,
        items,
        merge: false,
        destination: { place: "container", containerId: entry.id },
      },
    ],
  );
  if (!planned.ok) return planned;
  const creates = stageWrites(planned.plan).flatMap((writes) => writes.creates);
  const data = creates.map((creation) => ({
    ...creationData(creation),
    folder: container.folder?.id ?? null,
  }));
  const options = { keepId: true, pack: container.pack, packAndPaceCount: data.length };
  await Item.implementation.createDocuments(data, options);
  return { ok: true };
}

/** Puts a copy of an item, with its contents, into such a container. */
export async function packCopy(container: Item.Implementation, item: Item.Implementation): Promise<Outcome> {
  const isNeighbor = !item.actor && item.pack === container.pack;
  return copyInto(container, await withContents(item), isNeighbor ? item.id : null);
}
