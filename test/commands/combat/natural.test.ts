import { describe, expect, test } from "vitest";
import { gear, idOf, openFight } from "../../support/combat.ts";
import { placeToken } from "../../support/scenes.ts";

// Its stored mass, worth and place are what a careless macro might give it, and all must count for nothing.
const BITE = gear("Bite", "weapon", "hand", {
  natural: true,
  mass: 40,
  value: 9,
  thrown: true,
  damage: "2d4",
});
const ROCKS = gear("Rocks", "gear", "back", { mass: 20, value: 1 });
const names = (actor) => actor.items.map(({ name }) => name).sort();

describe("a natural weapon", () => {
  const open = (items, options = {}) => openFight(items, { started: false, ...options });

  test("weighs nothing, takes no hand and is ready wherever it is stored", async () => {
    const claws = gear("Claws", "weapon", "stored", { natural: true });
    const f = await open([BITE, claws, gear("Pike", "weapon", "back", { twoHanded: true })]);
    expect([f.hero.system.derived.load.mass, f.item("Bite").system.derived.mass]).toEqual([0, 0]);
    expect(await f.does(f.item("Pike").moveTo("hand"))).toBe("ok");
    for (const name of ["Bite", "Claws"]) expect(await f.does(f.item(name).attack())).toBe("ok");
  });

  test("is refused by every gesture that would part it from its figure", async () => {
    const f = await open([BITE]);
    const shop = await f.gm.Actor.create({
      name: "Shop",
      type: "stash",
      system: { shop: { endless: true } },
    });
    const bite = f.item("Bite", f.gm);
    const gestures = [
      () => bite.moveTo("ground"),
      () => bite.stow(),
      () => bite.giveTo(f.foe),
      () => bite.attack({ thrown: true }),
      () => bite.use(),
      () => bite.retrieve(),
      () => bite.actor.trade(shop, { sell: [{ itemId: bite.id }] }),
    ];
    await f.world.settled();
    f.world.writes.length = 0;
    for (const gesture of gestures) expect(await f.does(gesture()), String(gesture)).toBe("natural");
    expect(f.world.writes).toEqual([]);
  });

  test("is passed over by lightening, sharing and loadouts", async () => {
    const f = await open([BITE, ROCKS]);
    const { api } = f.gm.game.system;
    const before = f.item("Bite").toObject();
    await f.does(f.hero.saveLoadout("Travel"));
    expect(JSON.stringify(f.hero.system.loadouts)).not.toContain("Bite");
    expect(await f.does(api.shareLoad([f.item("Bite", f.gm).actor, f.foe]))).toBe("ok");
    await f.does(f.hero.addItems([ROCKS]));
    expect(await f.does(f.hero.lighten("unencumbered"))).toBe("ok");
    expect([f.item("Bite").toObject(), names(f.foe).includes("Bite")]).toEqual([before, false]);
  });

  test("stays on the fallen when they are searched, stripped or deleted", async () => {
    const f = await open([]);
    const items = [BITE, gear("Tail", "weapon", "ground", { natural: true }), gear("Collar", "gear", "worn")];
    const system = { hp: { value: 0, max: 5 } };
    const wolf = await f.gm.Actor.create({ name: "Wolf", type: "creature", items, system });
    const token = await placeToken(f.scene, wolf, [4, 5], { actorLink: false });
    await f.world.settled();
    const body = f.player.game.scenes.get(f.scene.id).tokens.get(token.id).actor;
    expect(await f.does(body.giveItems([idOf("Bite")], f.hero))).toBe("natural");
    const { stash } = await f.gm.game.system.api.gatherLoot([token]);
    expect([names(stash), names(token.actor)]).toEqual([["Collar"], ["Bite", "Tail"]]);
    await f.does(token.delete());
    expect(f.gm.game.actors.filter(({ type }) => type === "stash").flatMap(names)).toEqual(["Collar"]);
  });

  test("survives a gear list, whose import can be undone", async () => {
    const f = await open([BITE, ROCKS]);
    const list = f.hero.exportGear();
    expect(await f.does(f.foe.importGear(list))).toBe("ok");
    expect(f.foe.items.getName("Bite").system).toMatchObject({ natural: true, damage: "2d4" });
    expect(f.foe.system.derived.load.mass).toBe(20);
    expect([await f.does(f.foe.undoInventory()), names(f.foe)]).toEqual(["ok", []]);
  });

  test("can be deleted, and that undone", async () => {
    const f = await open([BITE]);
    expect([await f.does(f.hero.deleteItems([idOf("Bite")])), names(f.hero)]).toEqual(["ok", []]);
    expect([await f.does(f.hero.undoInventory()), names(f.hero)]).toEqual(["ok", ["Bite"]]);
  });

  test("cannot come to be in a stash, on the ground or behind a lock", async () => {
    const box = gear("Box", "container", "back", { closure: "slow", locked: true });
    const f = await open([box, gear("Sword", "weapon", "Box"), gear("Axe", "weapon", "ground")]);
    const chest = await f.gm.Actor.create({ name: "Chest", type: "stash" });
    expect(await f.does(chest.addItems([BITE]))).toBe("naturalNeedsBody");
    await f.does(chest.createEmbeddedDocuments("Item", [BITE]));
    for (const name of ["Sword", "Axe"]) await f.does(f.item(name).update({ "system.natural": true }));
    expect([names(chest), f.hero.items.some(({ system }) => system.natural)]).toEqual([[], false]);
  });

  test("made from a carried weapon, leaves its place", async () => {
    const f = await open([gear("Sack", "container", "back"), gear("Hook", "weapon", "Sack", { mass: 2 })]);
    await f.does(f.item("Hook").update({ "system.natural": true }));
    await f.does(f.item("Sack").giveTo(f.player.game.actors.get(f.foe.id)));
    expect([names(f.hero), f.item("Hook").system.containerId]).toEqual([["Hook"], null]);
  });
});
