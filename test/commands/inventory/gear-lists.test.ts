import { describe, expect, it } from "vitest";
import { GEAR_TYPES } from "../../../src/rules/figure/item.ts";
import { openWorld } from "../../support/world.ts";

const LIST = "name,mass,qty,container\nPack,2\nTorch,1,3,Pack";

/** What an item is, less its ids and bookkeeping. */
const essence = (items) =>
  items
    .map((item) => {
      const { name, type, img, system, effects } = item.toObject();
      const container = items.get(system.containerId)?.name;
      return {
        name,
        type,
        img,
        container,
        system: { ...system, containerId: null },
        effects: effects.map(({ name, changes, system }) => ({ name, changes, system })),
      };
    })
    .sort((a, b) => `${a.name}${a.container}`.localeCompare(`${b.name}${b.container}`));

describe("gear lists", () => {
  async function open() {
    const world = await openWorld({ players: 1 });
    const [player] = world.players;
    const actor = await world.gm.Actor.create({
      name: "Vala",
      type: "character",
      ownership: { [player.game.user.id]: 3 },
    });
    await world.settled();
    world.writes.length = 0;
    return { world, player, actor, ...world.gm, api: world.gm.game.system.api };
  }

  it("go onto a player's actor in one write, packed", async () => {
    const { world, player, actor } = await open();
    world.requests = 0;
    expect(await player.game.actors.get(actor.id).importGear(LIST)).toEqual({ ok: true, count: 2 });
    expect(world.requests).toBe(1);
    expect(actor.items.getName("Torch").system.containerId).toBe(actor.items.getName("Pack").id);
    expect(actor.system.derived.load.mass).toBe(5);
  });

  it("go into the world in one write, as often as asked, and only for who may create items", async () => {
    const { world, player, api, game, actor } = await open();
    expect((await player.game.system.api.importGear(LIST)).reason).toBe("mayNotCreate");
    await api.importGear(LIST);
    await api.importGear(LIST);
    expect([world.writes.length, game.items.size]).toEqual([2, 4]);
    await actor.addItems([game.items.getName("Pack")]);
    expect(actor.system.derived.load.mass).toBe(5);
  });

  it("are read in the world's unit", async () => {
    const { actor, game } = await open();
    await game.settings.set("pack-and-pace", "massUnit", "kg");
    await actor.importGear("name,mass\nBrick,0.45359237");
    expect(actor.system.derived.load.mass).toBe(1);
  });

  it("change nothing if a row is bad, or a module vetoes one", async () => {
    const { world, actor, api, Hooks, notifications } = await open();
    await actor.importGear(`${LIST}\nAnvil,2 stone`);
    expect(notifications[0].message).toBe(
      "Nothing was imported. Row 4, mass: “stone” in “2 stone” is not a known unit. Use lb, #, oz, kg or g.",
    );
    expect((await actor.importGear("")).reason).toBe("emptyList");
    Hooks.on("preCreateItem", ({ name }) => name !== "Pack");
    expect((await api.importGear(LIST)).reason).toBe("listNotSaved");
    expect(world.writes).toEqual([]);
  });

  it("carry the whole catalog, and every shipped actor's gear, out and back in unchanged", async () => {
    const { api, game, Actor } = await open();
    const catalog = game.packs.get("pack-and-pace.gear");
    await api.importGear(api.formatGear((await catalog.getDocuments()).map((item) => item.toObject())));
    expect(essence(game.items)).toEqual(essence(catalog));
    for (const shipped of await game.packs.get("pack-and-pace.actors").getDocuments()) {
      const actor = await Actor.create({ ...shipped.toObject(), items: [] });
      await actor.importGear(shipped.exportGear());
      expect(essence(actor.items), shipped.name).toEqual(essence(shipped.items));
    }
  });

  const SPELL = {
    name: "=Fire, ball",
    type: "skill",
    system: {
      description: "<p>Hot</p>",
      ability: "intelligence",
      level: -1,
      hampered: true,
      activation: { formula: "2d6", result: "damage", range: 9, points: 2 },
    },
    effects: [{ name: "Glow" }],
  };

  it("carry skills and spells out and back, in one write that one Undo takes back", async () => {
    const { world, actor, api, game, Actor } = await open();
    const wizard = await Actor.create({ name: "Bo", type: "character", items: [SPELL] });
    await wizard.importGear(LIST);
    world.writes.length = 0;
    expect(await actor.importGear(wizard.exportGear())).toEqual({ ok: true, count: 3 });
    expect(world.writes.filter(({ documentName }) => documentName === "Item")).toHaveLength(1);
    expect(essence(actor.items)).toEqual(essence(wizard.items));
    expect((await actor.undoInventory()).ok).toBe(true);
    expect(actor.items.size).toBe(0);
    await api.importGear(wizard.exportGear());
    expect(essence(game.items)).toEqual(essence(wizard.items));
  });

  it("say which skills and cells they leave out, and import the rest", async () => {
    const { actor, Actor } = await open();
    const wizard = await Actor.create({ name: "Bo", type: "character", items: [SPELL] });
    await wizard.importGear(LIST);
    const [csv, chest] = [wizard.exportGear(), await Actor.create({ name: "Chest", type: "stash" })];
    expect(await wizard.importGear(csv)).toMatchObject({
      count: 2,
      warnings: ["Bo has =Fire, ball already."],
    });
    expect(await chest.importGear(csv)).toMatchObject({
      count: 2,
      warnings: [expect.stringMatching(/skill/)],
    });
    expect(await actor.importGear("name,type,mass\nRiding,skill,3")).toMatchObject({
      count: 1,
      warnings: [expect.stringMatching(/mass.*“skill” does not have/)],
    });
  });

  it("read skills as a spreadsheet saves them, and take each once", async () => {
    const { actor } = await open();
    const csv = "name,type,system.hampered\nClimb,Talent,TRUE\nFire,Spell,FALSE\nClimb,skill,false";
    expect((await actor.importGear(csv)).warnings).toEqual([expect.stringMatching(/has Climb already/)]);
    expect(actor.itemTypes.skill.map(({ name, system }) => [name, system.hampered])).toEqual([
      ["Climb", true],
      ["Fire", false],
    ]);
  });

  it("keep a loan on a figure in the lender's world, and say where it ends", async () => {
    const { actor, Actor } = await open();
    const [lender, copy, late] = await Actor.create(
      ["Bo", "Cy", "Di"].map((name) => ({ name, type: "character" })),
    );
    const chest = await Actor.create({ name: "Chest", type: "stash" });
    await actor.importGear(LIST);
    for (const item of actor.items) await item.update({ "system.ownerUuid": lender.uuid });
    const csv = actor.exportGear();
    const imported = async (to) => [
      (await to.importGear(csv)).warnings?.length,
      ...to.items.map(({ system }) => system.ownerUuid),
    ];
    expect(await imported(copy)).toEqual([undefined, lender.uuid, lender.uuid]);
    expect(await imported(lender)).toEqual([undefined, null, null]);
    expect(await imported(chest)).toEqual([2, null, null]);
    await lender.delete();
    expect(await imported(late)).toEqual([2, null, null]);
  });

  it("keep the time that a burning light has burnt", async () => {
    const { world, actor, game } = await open();
    const light = { bright: 2, dim: 4, minutes: 60 };
    await actor.addItems([{ name: "Brand", type: "gear", system: { place: "hand", light, burnt: 60 } }]);
    await actor.items.getName("Brand").light();
    await game.time.advance(600);
    await world.settled();
    const csv = actor.exportGear();
    await actor.items.getName("Brand").delete();
    await actor.importGear(csv);
    expect(actor.items.getName("Brand").system).toMatchObject({ burnt: 660, litAt: null });
  });

  it("export nothing that the user may not see", async () => {
    const { world, player, actor, api } = await open();
    await api.importGear(LIST);
    await actor.importGear(LIST);
    await actor.update({ ownership: { [player.game.user.id]: 1 } });
    await world.settled();
    expect(player.game.system.api.exportGear() + player.game.actors.get(actor.id).exportGear()).not.toContain(
      "Torch",
    );
  });

  it("carry every field of an item out and back, but for its circumstances", async () => {
    const { api, game, Item } = await open();
    const shared = {
      description: "<p><b>Odd</b></p>",
      mass: 1.5,
      quantity: 2,
      value: 3,
      place: "belt",
      concealment: "slow",
      keep: true,
      uses: { value: 1, max: 3, mass: 0.25, refillable: true },
      supply: "fuel",
      burnt: 30,
      activation: { activity: "drinkPotion", formula: "-1 + 2d4", result: "heal", consumes: true },
      light: { bright: 2, dim: 3, minutes: null },
      gmNotes: "<p>Cursed</p>",
      unidentified: true,
      trueName: "12",
      trueValue: 9,
      trueDescription: "<p>Old</p>",
    };
    const round = JSON.stringify({ name: "Shot", type: "gear", system: { ammunition: "shot" } });
    const own = {
      gear: { ammunition: "shot" },
      weapon: {
        attack: "+1",
        damage: "",
        twoHanded: true,
        thrown: true,
        ammunition: "shot",
        magazine: { max: 6, detachable: true },
        loaded: { quantity: 2, mass: 0.1, round },
      },
      armor: { armorPenalty: -1, dexPenalty: 0, shield: true, protection: 2 },
      container: {
        closure: "slow",
        opened: true,
        capacity: 5,
        fixedMass: 0,
        openActions: 2,
        lockDice: 3,
        keyName: "Key",
        locked: true,
      },
    };
    const made = await Item.createDocuments(
      GEAR_TYPES.map((type) => ({
        name: `Torch (${type.length}) ${type}`,
        type,
        system: { ...shared, ...own[type] },
      })),
    );
    const [before, csv] = [essence(game.items), api.exportGear()];
    await Item.deleteDocuments(made.map(({ id }) => id));
    expect(await api.importGear(csv)).toEqual({ ok: true, count: GEAR_TYPES.length });
    expect(essence(game.items)).toEqual(before);
  });

  it("tell a player neither the GM's notes nor what an unidentified item is, by export or by a match", async () => {
    const { world, player, actor, Item } = await open();
    const uses = { value: 1, max: 1, mass: 2 };
    await actor.addItems([
      {
        name: "Wand of SECRET",
        type: "gear",
        system: { unidentified: true, mass: 1, uses, activation: { formula: "77" } },
      },
      { name: "Map", type: "gear", system: { gmNotes: "<p>SECRET</p>" } },
    ]);
    await Item.createDocuments([
      { name: "Idol", type: "gear", system: { description: "<p>SECRET</p>" } },
      { name: "Mask", type: "clothing", ownership: { default: 2 }, system: { gmNotes: "<p>SECRET</p>" } },
    ]);
    await world.settled();
    const own = player.game.actors.get(actor.id);
    await own.importGear("Idol\nMask");
    await world.settled();
    expect(
      JSON.stringify(["Idol", "Mask"].map((name) => actor.items.getName(name).toObject())),
    ).not.toContain("SECRET");
    expect(actor.items.getName("Mask").type).toBe("clothing");
    expect(own.exportGear()).not.toMatch(/SECRET|77/);
    expect(own.exportGear()).toContain(",gear,1,3,");
    expect(actor.exportGear()).toContain("Wand of SECRET");
  });

  it("make a pasted torch burn and a pasted backpack hold things, at the list's masses", async () => {
    const { actor } = await open();
    await actor.importGear("Backpack 5 lb\n  Torches x3 2 lb\n  Waterskin 5 lb\nTotal: 16 lb");
    const [pack, torches] = ["Backpack", "Torches"].map((name) => actor.items.getName(name));
    expect([pack.type, torches.system.containerId]).toEqual(["container", pack.id]);
    expect(actor.system.derived.load.mass).toBe(16);
    expect(await torches.light()).toMatchObject({ ok: true });
  });

  it("stock a shop at the list's prices, in the world's coins", async () => {
    const { Actor, game } = await open();
    const list = [{ name: "Mark", abbreviation: "mk", value: 8, mass: 0 }];
    await game.settings.set("pack-and-pace", "denominations", { list });
    const shop = await Actor.create({ name: "Smithy", type: "stash", system: { shop: {} } });
    await shop.importGear("Item,Cost,Weight\nFlail,2 mk,3 lb.\nDarts (10),5 mk,2 lb");
    expect(shop.items.map(({ system }) => [system.quantity, system.value])).toEqual([
      [1, 16],
      [10, 4],
    ]);
  });

  it("take nothing from a natural weapon of the same name, and say that it found no item", async () => {
    const { actor } = await open();
    const { warnings } = await actor.importGear("2 tusks");
    expect(warnings).toEqual([expect.stringContaining("no known item has that name")]);
    expect(actor.items.getName("tusks").type).toBe("gear");
  });

  it("keep a damage that cannot be rolled as a note, and refuse an impossible field by its row", async () => {
    const { actor } = await open();
    const { warnings } = await actor.importGear("Name,Damage\nFlail,Str+d8");
    expect(warnings).toEqual([
      expect.stringMatching(/^Row 2, damage: .*Str\+d8/),
      "Row 2: Flail has no mass, and no known item has that name, so it will weigh nothing.",
    ]);
    expect(actor.items.getName("Flail").system).toMatchObject({ damage: "", description: "<p>Str+d8</p>" });
    const { details } = await actor.importGear("name,system.uses.value,system.uses.max\nJug,3,2");
    expect(details.cause).toMatch(/^Row 2: /);
  });
});
