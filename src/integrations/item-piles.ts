// Item Piles moves items by its own writes, bypassing our planner. This tells it about our data and holds it to our
// limits.
import { flagDropped } from "../commands/plain-writes/copies.ts";
import { allowsCreation } from "../commands/plain-writes/guard.ts";
import { dataOf } from "../data/adapter.ts";
import { orRefuse } from "../fallback.ts";
import { contentsIn } from "../queries/inventory/item-sources.ts";
import { LAPSED } from "../rules/figure/item-fields.ts";
import type { FigureItem, ItemSystem } from "../rules/figure/item.ts";
import { Inventory } from "../rules/inventory/inventory.ts";

interface ItemPiles {
  API: { addSystemIntegration: (config: object) => void; isValidItemPile: (token: object) => boolean };
}

/**
 * Each of these hooks is called before anything is written, with the source, its changes, the target and its changes.
 */
const TRANSFER_HOOKS = ["preTransferItems", "preTransferAllItems", "preTransferEverything", "preTradeItems"];

/** The container that each item about to be created was in, by its old id. */
const oldContainers = new WeakMap<FigureItem, string>();

function containerOf({ item }: { item: FigureItem }): string | null {
  return item.system?.containerId || null;
}

/** All that is inside an actor's container, at any depth. Item Piles may pass plain data, which has no contents. */
function contentsOf({ item }: { item: Item.Implementation }): FigureItem[] {
  return contentsIn(new Inventory(item.actor?.figure ?? {}), item.id);
}

/**
 * Item Piles relinks only one level of containers when it gives items new ids. Told of no container, it lists every
 * item under its old id instead, and `relink` then restores all levels.
 */
function rememberContainer({ item }: { item: FigureItem }): null {
  oldContainers.set(item, containerOf({ item }) ?? "");
  return null;
}

/** Nothing arrives worn, held or on the ground, and nothing names a container that stayed behind. */
function relink({
  actor,
  map,
}: {
  actor: Actor.Implementation;
  map: Record<string, { item: FigureItem }>;
}): void {
  for (const { item } of Object.values(map)) {
    const containerId = map[oldContainers.get(item) ?? ""]?.item._id ?? null;
    const place = containerId ? "container" : actor.type === "stash" ? "stored" : "back";
    item.system = { ...item.system, ...LAPSED, place, containerId } satisfies Partial<ItemSystem>;
  }
}

const INTEGRATION = {
  VERSION: "1.2.0",
  ACTOR_CLASS_TYPE: "stash",
  ITEM_CLASS_LOOT_TYPE: "gear",
  ITEM_CLASS_WEAPON_TYPE: "weapon",
  ITEM_CLASS_EQUIPMENT_TYPE: "armor",
  ITEM_QUANTITY_ATTRIBUTE: "system.quantity",
  ITEM_PRICE_ATTRIBUTE: "system.value",
  ITEM_FILTERS: [
    { path: "type", filters: "skill" },
    { path: "system.natural", filters: "true" },
  ],
  // Item Piles' own merging would pull contents out of their containers, ignore capacities, and join stacks that only
  // look alike.
  ITEM_SIMILARITIES: [],
  UNSTACKABLE_ITEM_TYPES: ["container"],
  // Coins are ordinary items with mass, which a table names and values for itself.
  CURRENCIES: [],
  // Item Piles asks for contents at once, which a compendium cannot answer, and in some drops it does not ask. So a
  // container from outside an actor is flagged, and gets its contents as it is created.
  ITEM_TRANSFORMER: flagDropped,
  ITEM_TYPE_HANDLERS: {
    GLOBAL: {
      isContained: containerOf,
      isContainedPath: "system.containerId",
      containerIdRetriever: rememberContainer,
      containerTransformer: relink,
    },
    container: {
      contents: contentsOf,
      transfer({ item, items, raw }: { item: Item.Implementation; items: object[]; raw?: boolean }): void {
        for (const inner of contentsOf({ item })) items.push(raw ? inner : dataOf(inner));
      },
    },
  },
};

/** Item Piles deletes at the source first, so a refusal at the target must come before that or the goods are lost. */
function allowsTransfer(
  _source: unknown,
  _taken: unknown,
  target: Actor.Implementation,
  { itemsToCreate }: { itemsToCreate: FigureItem[] },
): boolean {
  return orRefuse("Item Piles", () => allowsCreation(target, itemsToCreate, true));
}

function itemPiles(): ItemPiles | undefined {
  return "itempiles" in game ? (game.itempiles as ItemPiles) : undefined;
}

/** Whether Item Piles runs a token. It checks locks, distance and prices when something is dropped on one. */
export function isItemPile(token: TokenDocument.Implementation): boolean {
  return !!itemPiles()?.API.isValidItemPile(token);
}

export function registerItemPiles(): void {
  const hooks = Hooks as { on(hook: string, listener: (...args: never[]) => unknown): number };
  hooks.on("item-piles-ready", () => itemPiles()?.API.addSystemIntegration(INTEGRATION));
  for (const hook of TRANSFER_HOOKS) hooks.on(`item-piles-${hook}`, allowsTransfer);
}
