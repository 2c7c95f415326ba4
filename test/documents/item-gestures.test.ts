import { describe, expect, test } from "vitest";
import {
  box,
  contentsOf,
  countOf,
  createActor,
  idOf,
  inside,
  lastMessage,
  seenBy,
  stored,
  thing,
} from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const PACKED = [box("Box"), box("Pouch", inside("Box")), thing("Gem", { ...inside("Pouch"), quantity: 2 })];
const treeOf = (name) => [`back: ${name} > Pouch > Gem ×2`, `back: ${name} > Pouch ×1`, `back: ${name} ×1`];
const suit = (name, system = {}) => thing(name, { place: "worn", protection: 3, ...system }, "armor");
const blade = (name, system = {}) => thing(name, { place: "hand", ...system }, "weapon");

describe("Foundry's gestures on items", () => {
  async function open() {
    const world = await openWorld({ players: 1 });
    const { game, Item, foundry } = world.gm;
    const { CompendiumCollection } = foundry.documents.collections;
    return {
      world,
      game,
      Item,
      sidebar: () => contentsOf(game),
      fill: async (items = PACKED) => (await Item.createDocuments(stored(items), { keepId: true }))[0],
      newPack: (label = "Loot") => CompendiumCollection.createCompendium({ label, type: "Item" }),
      inPack: async (pack) => (await pack.getDocuments()) && contentsOf({ items: pack }),
      exported: () => game.savedFiles.at(-1).text,
    };
  }

  describe("deleting a container", () => {
    test("leaves a stored chest's 60 lb stored", async () => {
      const { world } = await open();
      const actor = await createActor(world, "Ann", [
        box("Chest", { place: "stored" }),
        thing("Ore", { mass: 60, ...inside("Chest") }),
      ]);
      await actor.items.getName("Chest").delete();
      expect([contentsOf(actor), actor.system.derived.load.mass]).toEqual([["stored: Ore ×1"], 0]);
    });

    test("passes contents up through every level that goes, and keeps the spot on the ground", async () => {
      const { world } = await open();
      const ground = { sceneId: "s", tokenId: "t", x: 5, y: 6 };
      const actor = await createActor(
        world,
        "Ann",
        [box("Box", { place: "ground", ground }), ...PACKED.slice(1)],
        { owners: world.players },
      );
      const own = seenBy(world.players[0], actor);
      await own.deleteEmbeddedDocuments("Item", [idOf("Box"), idOf("Pouch")]);
      expect(own.items.contents).toMatchObject([{ system: { place: "ground", containerId: null, ground } }]);
    });

    test("does the same in the sidebar and in a compendium", async () => {
      const { game, fill, sidebar, newPack, inPack } = await open();
      const pack = await newPack();
      await pack.importDocument(await fill());
      await game.items.getName("Pouch").delete();
      await (await pack.getDocuments({ name: "Pouch" }))[0].delete();
      for (const left of [sidebar(), await inPack(pack)])
        expect(left).toEqual(["back: Box > Gem ×2", "back: Box ×1"]);
    });

    test("is called off if a module keeps the contents from moving", async () => {
      const { world, fill, sidebar } = await open();
      const item = await fill();
      world.gm.Hooks.on("preUpdateItem", () => false);
      await item.delete();
      expect([sidebar(), lastMessage(world.gm)]).toEqual([
        treeOf("Box"),
        expect.stringMatching(/Box was not deleted/),
      ]);
    });
  });

  test("a copy of what was dropped has the place that it came from as its usual one", async () => {
    const { world, game, newPack } = await open();
    const actor = await createActor(world, "Ann", [box("Pack"), thing("Knife", { place: "belt" })]);
    await actor.moveItems([...actor.items.keys()], "ground");
    const [pack, places] = [await newPack(), []];
    for (const item of actor.items)
      for (const copy of [await game.items.takeDrop(item.toDragData()), await pack.importDocument(item)])
        places.push(copy.system.place);
    expect(places).toEqual(["back", "back", "belt", "belt"]);
  });

  describe("a copy of a container", () => {
    test("has contents of its own, made in one write, also when it is a copy of a copy", async () => {
      const { world, game, fill, sidebar } = await open();
      const item = await fill();
      world.writes.length = 0;
      const copy = await item.clone({ name: "Copy" }, { save: true, addSource: true });
      expect([sidebar(), world.writes.length, copy.flags]).toEqual([
        [...treeOf("Box"), ...treeOf("Copy")],
        1,
        {},
      ]);
      await game.items.get(idOf("Gem")).delete();
      await copy.clone({ name: "Third" }, { save: true });
      expect(sidebar()).toEqual(expect.arrayContaining(treeOf("Third")));
      await world.gm.Item.create({ ...copy.toObject(), _id: null, name: "Bare" });
      expect(sidebar().filter((line) => line.includes("Bare"))).toEqual(["back: Bare ×1"]);
    });

    test("that a macro lists with its contents as plain data is still around them", async () => {
      const { world, Item, sidebar } = await open();
      const [ann, bob] = [await createActor(world, "Ann", PACKED), await createActor(world, "Bob")];
      await bob.createEmbeddedDocuments("Item", ann.items.toObject().toReversed());
      await Item.create(ann.items.toObject());
      expect([contentsOf(bob), sidebar()]).toEqual([treeOf("Box"), treeOf("Box")]);
    });

    test("stays beside its original on an actor", async () => {
      const { world } = await open();
      const actor = await createActor(world, "Ann", PACKED);
      await actor.items.getName("Pouch").clone({ name: "Bag" }, { save: true, addSource: true });
      expect(contentsOf(actor)).toEqual(["back: Box > Bag > Gem ×2", "back: Box > Bag ×1", ...treeOf("Box")]);
    });

    test("of a repacked kit holds what is in it now, wherever it goes", async () => {
      const { world, game, sidebar, newPack, inPack } = await open();
      const kits = game.packs.get("pack-and-pace.kits");
      const kit = (await kits.getDocuments()).find(({ system }) => !system.containerId);
      const actor = await createActor(world, "Ann", [], { type: "stash" });
      await actor.addItems([await game.items.importFromCompendium(kits, kit.id)]);
      expect(actor.items.size).toBeGreaterThan(2);
      await world.gm.Item.deleteDocuments([], { deleteAll: true });
      const own = actor.items.getName(kit.name);
      await actor.deleteItems(actor.items.filter((item) => item !== own).map(({ id }) => id));
      await actor.addItems([{ name: "Gem", type: "gear" }], { destination: own });

      const pack = await newPack();
      await pack.importDocument(await game.items.takeDrop(own.toDragData()));
      expect(sidebar()).toEqual(contentsOf(actor));
      expect(await inPack(pack)).toEqual(contentsOf(actor));
    });

    test("comes back whole from a compendium, by import or by drop, and on to another compendium", async () => {
      const { game, Item, fill, sidebar, newPack, inPack } = await open();
      const [pack, other] = [await newPack(), await newPack("Other")];
      const packed = await pack.importDocument(await fill());
      for (const bring of [
        () => game.items.importFromCompendium(pack, packed.id),
        () => Item.createDocuments([game.items.fromCompendium(packed)]),
        () => game.items.takeDrop(packed.toDragData()),
      ]) {
        await Item.deleteDocuments([], { deleteAll: true });
        await bring();
        expect(sidebar()).toEqual(treeOf("Box"));
      }
      await other.importDocument(packed);
      expect(await inPack(other)).toEqual(treeOf("Box"));
    });

    test("that is imported again under its id replaces what it held, and nothing else", async () => {
      const { game, Item, fill, sidebar, newPack } = await open();
      const pack = await newPack();
      const item = await fill();
      await pack.importDocument(item, { keepId: true });
      await game.items.getName("Gem").update({ "system.place": "back" });
      await Item.create({ name: "Dust", type: "gear", system: { containerId: item.id } });
      await game.items.importFromCompendium(pack, item.id, {}, { keepId: true });
      expect(sidebar()).toEqual([...treeOf("Box"), "back: Gem ×2"]);
    });

    test("in a JSON file is whole in another world, and replaces what was there", async () => {
      const from = await open();
      const item = await from.fill();
      const packed = await (await from.newPack()).importDocument(item);
      for (const original of [item, packed]) {
        original.exportToJSON();
        await from.world.settled();
        const to = await open();
        const target = await to.fill([box("Sack"), thing("Dust", inside("Sack"))]);
        await target.importFromJSON(from.exported());
        expect([to.sidebar(), target.flags]).toEqual([treeOf("Box"), {}]);
      }
    });

    test("or of anything in one names no container that stayed behind, nor a transfer", async () => {
      const { world, game, sidebar } = await open();
      const arrival = { from: "Actor.x", by: "y", witnessId: "z", before: 1, after: 0 };
      const actor = await createActor(world, "Ann", [
        box("Box"),
        thing("Gem", { ...inside("Box"), arrival }),
      ]);
      const copy = await game.items.takeDrop(actor.items.getName("Gem").toDragData());
      expect([sidebar(), copy.system.arrival]).toEqual([["back: Gem ×1"], null]);
    });
  });

  test.each([false, true])(
    "importing all kits leaves no strays and no doubles (keepId: %s)",
    async (keepId) => {
      const { game, sidebar, inPack } = await open();
      const kits = game.packs.get("pack-and-pace.kits");
      await kits.importAll({ keepId });
      expect(sidebar()).toEqual(await inPack(kits));
      expect(game.items.filter(({ id }) => kits.index.has(id)).length).toBe(keepId ? kits.index.size : 0);
    },
  );

  test("importing a compendium that takes several requests doubles nothing", async () => {
    const { Item, sidebar, newPack, inPack } = await open();
    const pack = await newPack();
    const nails = Array.from({ length: 120 }, (_, number) => thing(`Nail ${number}`, inside("Box")));
    await Item.createDocuments(stored([...nails, box("Box")]), { pack: pack.collection, keepId: true });
    await pack.importAll();
    expect(sidebar()).toEqual(await inPack(pack));
  });

  describe("what no plan would make", () => {
    const BROKEN = [
      box("Pouch", { quantity: 3, place: "belt" }),
      thing("Gem", inside("Pouch")),
      suit("Mail", { quantity: 2 }),
      suit("Plate"),
      blade("Knife"),
      blade("Pike", { twoHanded: true }),
      blade("Dart", { quantity: 3 }),
      thing("Torch", { place: "hand", quantity: 4 }),
    ];
    const SOUND = [
      "back: Dart ×2",
      "back: Mail ×1",
      "back: Pike ×1",
      "back: Plate ×1",
      "back: Torch ×4",
      "belt: Pouch > Gem ×1",
      "belt: Pouch ×1",
      "belt: Pouch ×2",
      "hand: Dart ×1",
      "hand: Knife ×1",
      "worn: Mail ×1",
    ];
    const tokenActor = async (world) => {
      const base = await createActor(world, "Orc", [], { type: "creature" });
      const scene = await world.gm.Scene.create({
        name: "Cave",
        tokens: [{ actorId: base.id, name: "Orc" }],
      });
      return scene.tokens.contents[0].actor;
    };
    const after = (make, write) => async (world) => {
      const actor = await make(world);
      await write(actor);
      return actor;
    };
    const empty = (world) => createActor(world, "Ann");
    const update = (actor) => actor.update({ items: stored(BROKEN) });

    test.each([
      ["Actor.create", (world) => createActor(world, "Ann", BROKEN)],
      ["an update of the actor", after(empty, update)],
      ["an update of an unlinked token's actor", after(tokenActor, update)],
      [
        "creating items",
        after(empty, (actor) => actor.createEmbeddedDocuments("Item", stored(BROKEN), { keepId: true })),
      ],
    ])("is put right by %s, with nothing lost", async (_route, make) => {
      const { world } = await open();
      const actor = await make(world);
      await world.settled();
      expect(contentsOf(actor)).toEqual(SOUND);
      expect(contentsOf(seenBy(world.players[0], actor))).toEqual(SOUND);
    });

    test("is put right once on a token that comes with it, though the GM has two tabs", async () => {
      const { world } = await open();
      await world.join("gm");
      const base = await createActor(world, "Orc", [], { type: "creature" });
      const bare = { actorId: base.id, name: "Orc" };
      const delta = { items: stored(BROKEN) };
      const scene = await world.gm.Scene.create({ name: "Cave", tokens: [bare, { ...bare, delta }] });
      await scene.createEmbeddedDocuments("Token", [{ ...bare, delta }]);
      await scene.tokens.contents[0].update({ delta });
      await expect
        .poll(() => scene.tokens.map(({ actor }) => contentsOf(actor)))
        .toEqual([SOUND, SOUND, SOUND]);
      await world.settled();
      expect(scene.tokens.map(({ actor }) => actor.items.size)).toEqual([11, 11, 11]);
    });

    test("gives way to what is already worn or held", async () => {
      const { world } = await open();
      const actor = await createActor(world, "Ann", [
        suit("Plate", { place: "back" }),
        suit("Mail"),
        blade("Pike", { twoHanded: true }),
      ]);
      await actor.update({ items: [{ _id: idOf("Plate"), "system.place": "worn" }] });
      await world.gm.Item.create(
        { name: "Knife", type: "weapon", system: { place: "hand" } },
        { parent: actor },
      );
      expect(contentsOf(actor)).toEqual([
        "back: Knife ×1",
        "back: Plate ×1",
        "hand: Pike ×1",
        "worn: Mail ×1",
      ]);
    });

    test("is not left by taking a hand away, or by stacking a filled pouch through its actor", async () => {
      const { world } = await open();
      const actor = await createActor(world, "Ann", [
        blade("Knife"),
        blade("Axe"),
        box("Pouch"),
        thing("Gem", inside("Pouch")),
      ]);
      await actor.update({ "system.hands": 1 });
      await actor.update({ items: [{ _id: idOf("Pouch"), system: { quantity: 3 } }] });
      expect(contentsOf(actor)).toEqual([
        "back: Axe ×1",
        "back: Pouch > Gem ×1",
        "back: Pouch ×1",
        "back: Pouch ×2",
        "hand: Knife ×1",
      ]);
      const bob = await createActor(world, "Bob");
      await actor.items.get(idOf("Pouch")).giveTo(bob);
      expect(countOf(actor, "Gem") + countOf(bob, "Gem")).toBe(1);
    });

    test("does not reach an unlinked token through its original", async () => {
      const { world, game } = await open();
      const orc = await tokenActor(world);
      const base = game.actors.get(orc.id);
      await base.createEmbeddedDocuments("Item", stored([box("Pouch")]), { keepId: true });
      await orc.createEmbeddedDocuments("Item", stored([suit("Hide"), thing("Gem", inside("Pouch"))]));
      await base.addItems(stored([suit("Mail")]));
      await base.items.getName("Pouch").update({ "system.quantity": 3 });
      expect(contentsOf(orc.token.actor)).toEqual([
        "back: Hide ×1",
        "back: Pouch > Gem ×1",
        "back: Pouch ×1",
        "back: Pouch ×2",
        "worn: Mail ×1",
      ]);
    });

    test("cannot be made in the sidebar either", async () => {
      const { world, game, Item, fill, sidebar } = await open();
      const pouch = await fill(BROKEN.slice(0, 2));
      const sound = ["belt: Pouch > Gem ×1", "belt: Pouch ×1", "belt: Pouch ×2"];
      const spare = game.items.find(({ system }) => system.quantity === 2);
      await pouch.update({ "system.quantity": 2 });
      await game.items.getName("Gem").update({ "system.containerId": spare.id });
      await Item.create({ name: "Dust", type: "gear", system: { containerId: spare.id } });
      expect(sidebar()).toEqual(sound);
      expect(
        world.gm.notifications.filter(({ message }) => /Only an empty container stacks/.test(message)),
      ).toHaveLength(3);
    });
  });

  test("stacks merge after Item Piles or Foundry has left its marks on one, but not if their effects differ", async () => {
    const { world } = await open();
    const charm = (effect, flags = {}) => ({
      name: "Charm",
      type: "gear",
      flags,
      effects: [{ name: effect }],
    });
    const actor = await createActor(world, "Ann");
    await actor.addItems([charm("Luck")]);
    const [stamped] = actor.items.contents[0].effects.toObject();
    expect(stamped.start?.time ?? stamped.duration.startTime).toBe(0);
    await actor.addItems([
      charm("Luck"),
      charm("Luck", { "item-piles": { item: {} } }),
      charm("Doom"),
      charm("Luck", { world: { cursed: true } }),
    ]);
    expect(contentsOf(actor)).toEqual(["back: Charm ×1", "back: Charm ×1", "back: Charm ×3"]);
  });

  test("the default artwork needs no argument, and is Foundry's for a module's type", async () => {
    const { Item } = await open();
    const images = [undefined, { type: "module.spell" }, { type: "skill" }].map(
      (data) => Item.implementation.getDefaultArtwork(data).img,
    );
    expect(images).toEqual([
      Item.DEFAULT_ICON,
      Item.DEFAULT_ICON,
      "systems/pack-and-pace/icons/default/skill.svg",
    ]);
  });
});
