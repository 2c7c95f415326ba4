// Item Piles is not here. `transfer` takes the steps that its source takes with the handlers that we register.
import { describe, expect, it } from "vitest";
import { box, contentsOf, createActor, idOf, inside, lastMessage, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const PACK = [
  box("Pack", { mass: 2, place: "worn" }),
  thing("Torch", { mass: 1, quantity: 3, ...inside("Pack") }),
  box("Pouch", inside("Pack")),
  thing("Gem", { mass: 1, ...inside("Pouch") }),
];

describe("Item Piles", () => {
  async function openPiles(capacity = null) {
    const world = await openWorld();
    const { game, Hooks, foundry } = world.gm;
    let config;
    game.itempiles = { API: { addSystemIntegration: (given) => (config = given) } };
    Hooks.callAll("item-piles-ready");
    const { GLOBAL, container } = config.ITEM_TYPE_HANDLERS;

    async function prepare(items, target) {
      const map = {};
      for (const [index, data] of items.entries()) {
        const each = (items[index] = await config.ITEM_TRANSFORMER(data));
        if (GLOBAL.isContained({ item: each })) {
          expect(map[GLOBAL.containerIdRetriever({ item: each })]).toBeUndefined();
          foundry.utils.setProperty(each, GLOBAL.isContainedPath, "");
        }
        map[each._id] = { item: each, items: [] };
        each._id = foundry.utils.randomID();
      }
      GLOBAL.containerTransformer({ actor: target, map });
    }

    /** A drop on a pile asks for the contents. One on a vault or another token does not. */
    async function drop({ uuid }, target, asksForContents) {
      const item = await world.gm.Item.implementation.fromDropData({ type: "Item", uuid });
      const items = [item.toObject()];
      if (asksForContents) container.transfer({ item, items });
      await prepare(items, target);
      await target.createEmbeddedDocuments("Item", items, { keepId: true });
    }

    async function transfer(item, target) {
      await world.gm.Item.implementation.fromDropData(item.toDragData());
      const items = [item.toObject()];
      if (item.type === "container") container.transfer({ item, items });
      const oldIds = items.map(({ _id }) => _id);
      await prepare(items, target);
      if (!Hooks.call("item-piles-preTransferItems", item.actor, {}, target, { itemsToCreate: items }))
        return;
      await item.actor.deleteEmbeddedDocuments("Item", oldIds);
      await target.createEmbeddedDocuments("Item", items, { keepId: true });
    }

    const vala = await createActor(world, "Vala", PACK);
    const pile = await createActor(world, "Pile", [], { type: "stash", system: { capacity } });
    return { world, config, drop, transfer, vala, pile };
  }

  it("names types and fields that exist", async () => {
    const { world, config, vala } = await openPiles();
    const { CONFIG, foundry } = world.gm;
    expect(CONFIG.Actor.dataModels).toHaveProperty(config.ACTOR_CLASS_TYPE);
    for (const type of [
      config.ITEM_CLASS_LOOT_TYPE,
      config.ITEM_CLASS_WEAPON_TYPE,
      config.ITEM_CLASS_EQUIPMENT_TYPE,
      ...config.UNSTACKABLE_ITEM_TYPES,
    ])
      expect(CONFIG.Item.dataModels).toHaveProperty(type);
    const paths = [config.ITEM_QUANTITY_ATTRIBUTE, config.ITEM_PRICE_ATTRIBUTE];
    expect(paths.map((path) => foundry.utils.getProperty(vala.items.get(idOf("Torch")), path))).toEqual([
      3, 0,
    ]);
  });

  it("moves a container with all its levels, once each, and back", async () => {
    const { transfer, vala, pile } = await openPiles();
    const lines = ["Pack > Pouch > Gem ×1", "Pack > Pouch ×1", "Pack > Torch ×3", "Pack ×1"];
    await transfer(vala.items.getName("Pack"), pile);
    expect([contentsOf(vala), contentsOf(pile)]).toEqual([[], lines.map((line) => `stored: ${line}`)]);
    await transfer(pile.items.getName("Pack"), vala);
    expect([contentsOf(vala), contentsOf(pile)]).toEqual([lines.map((line) => `back: ${line}`), []]);
  });

  it.each([true, false])("fills a container from a compendium or the sidebar, once (%s)", async (asks) => {
    const { world, drop, transfer, vala, pile } = await openPiles();
    const kits = await world.gm.game.packs.get("pack-and-pace.kits").getDocuments();
    const kit = kits.find(({ type, system }) => type === "container" && !system.containerId);
    const figure = await createActor(world, "Bo");
    await figure.addItems([kit], { destination: "stored", merge: false });
    expect(figure.items.size).toBeGreaterThan(3);
    await drop(kit, pile, asks);
    expect(contentsOf(pile)).toEqual(contentsOf(figure));
    await transfer(pile.items.getName(kit.name), vala);
    expect([vala.items.size, pile.items.size]).toEqual([PACK.length + figure.items.size, 0]);

    const pack = await world.gm.Item.implementation.create(vala.items.getName("Pack"));
    await drop(pack, pile, asks);
    expect(contentsOf(pile)).toEqual(
      ["Pack > Pouch > Gem ×1", "Pack > Pouch ×1", "Pack > Torch ×3", "Pack ×1"].map(
        (line) => `stored: ${line}`,
      ),
    );
  });

  it("loosens what leaves its container behind", async () => {
    const { transfer, vala, pile } = await openPiles();
    await transfer(vala.items.getName("Pouch"), pile);
    expect(contentsOf(pile)).toEqual(["stored: Pouch > Gem ×1", "stored: Pouch ×1"]);
  });

  it("stops a transfer that the target would refuse before the source lets go", async () => {
    const { world, transfer, vala, pile } = await openPiles(5);
    await transfer(vala.items.getName("Pack"), pile);
    expect([vala.items.size, pile.items.size]).toEqual([4, 0]);
    expect(lastMessage(world.gm)).toBe("That would put Pile 1 lb over its capacity.");
  });
});
