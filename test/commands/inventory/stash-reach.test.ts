import { describe, expect, test } from "vitest";
import { buildWorld } from "../../checks/worlds.ts";
import { gear, idOf } from "../../support/combat.ts";
import { addLevel, at, openScene, placeToken } from "../../support/scenes.ts";

/** Ann stands at [5, 5] and the Chest at [5, 1], with Bob at [3, 5]. */
async function open({ combat = false } = {}) {
  const built = await buildWorld({ grid: "square", combat, features: {} });
  const { world, scene, actors, tokens } = built;
  const shove = (name, cell) => tokens[name].move({ ...at(scene, cell), action: "displace" });
  await shove("Chest", [5, 1]);
  const skin = { supply: "water", uses: { value: 1, max: 4, refillable: true } };
  const give = (name, ...items) => actors[name].createEmbeddedDocuments("Item", items, { keepId: true });
  await give(
    "Chest",
    gear("Silver", "coin", "stored", { quantity: 10, value: 1 }),
    gear("Box", "container", "stored", { closure: "slow", locked: true, keyName: "Key" }),
    gear("Cask", "gear", "stored", { ...skin, uses: { value: 4, max: 4, refillable: true } }),
  );
  await give(
    "Ann",
    gear("Key", "gear", "belt"),
    gear("Skin", "gear", "belt", skin),
    gear("Penny", "coin", "belt", { quantity: 5, value: 1 }),
  );
  await world.settled();
  const as = ({ game }) => ({
    api: game.system.api,
    ann: game.actors.get(actors.Ann.id),
    chest: game.actors.get(actors.Chest.id),
  });
  const wall = async (data = {}) =>
    (await scene.createEmbeddedDocuments("Wall", [{ c: [300, 0, 300, 1000], ...data }]))[0];
  return { ...built, shove, wall, player: as(world.players[0]), gm: as(world.gm) };
}

const change = ({ api, chest }, operation, options) =>
  api.changeInventory([{ holder: chest.uuid, ...operation }], options);

const DEEDS = {
  taking: ({ ann, chest }, options?) => chest.giveItems([idOf("Bread")], ann, options),
  "putting in": ({ ann, chest }, options?) => ann.giveItems([idOf("Sword")], chest, options),
  "paying in": (user, options?) =>
    change(user, { kind: "pay", holder: user.ann.uuid, to: user.chest.uuid, amount: 1 }, options),
  refilling: ({ ann, chest }, options?) =>
    ann.items.get(idOf("Skin")).refill(chest.items.get(idOf("Cask")), options),
  opening: ({ chest }, options?) => chest.items.get(idOf("Box")).setState({ locked: false }, options),
  "sharing coins": (user, options?) => change(user, { kind: "shareCoins", among: [user.ann.uuid] }, options),
  "sharing the load": ({ api, ann, chest }, options?) => api.shareLoad([ann], { hoard: chest, ...options }),
  "taking all": ({ ann, chest }, options?) => ann.takeAll(chest, options),
};

/** Each puts the Chest out of reach, and gives the way to bring it back. */
const OBSTACLES = {
  "behind a door": async ({ wall }) => {
    const door = await wall({ door: 1 });
    return () => door.update({ ds: 1 });
  },
  "on another scene": async ({ world, scene, actors, tokens }) => {
    const cellar = await openScene(world);
    await scene.activate();
    await placeToken(cellar, actors.Chest, [5, 4]);
    await tokens.Chest.delete();
    return () => placeToken(scene, actors.Chest, [5, 1]);
  },
  "on another level": async ({ scene, tokens }) => {
    const { level } = tokens.Chest._source;
    await tokens.Chest.update({ level: (await addLevel(scene)).id });
    return () => tokens.Chest.update({ level });
  },
  hidden: async ({ tokens }) => {
    await tokens.Chest.update({ hidden: true });
    return () => tokens.Chest.update({ hidden: false });
  },
};

describe("the reach to a stash", () => {
  test.each(Object.keys(OBSTACLES))("nothing can be done with one that is %s", async (obstacle) => {
    const table = await open();
    const { world, player } = table;
    const clear = await OBSTACLES[obstacle](table);
    await world.settled();
    world.writes.length = 0;
    const reason = obstacle === "hidden" ? "actorMissing" : "stashOutOfReach";
    for (const [name, deed] of Object.entries(DEEDS))
      expect(await deed(player), name).toMatchObject({ ok: false, reason });
    expect(world.writes).toEqual([]);
    await clear();
    await world.settled();
    for (const [name, deed] of Object.entries(DEEDS).slice(0, -1)) {
      expect(await deed(player), name).toMatchObject({ ok: true });
      await world.settled();
    }
  });

  test.each(Object.keys(OBSTACLES))("a player does not see into one that is %s", async (obstacle) => {
    const table = await open();
    const { world, player, gm } = table;
    const seen = ({ chest }) => [chest.purse, chest.exportGear().includes("Bread")];
    const clear = await OBSTACLES[obstacle](table);
    await world.settled();
    expect([...seen(player), ...seen(gm)]).toEqual([0, false, 10, true]);
    await clear();
    await world.settled();
    expect(seen(player)).toEqual([10, true]);
  });

  test("its owner sees into it from anywhere", async () => {
    const { world, wall, actors, player } = await open();
    await wall();
    await actors.Chest.update({ "ownership.default": 3 });
    await world.settled();
    expect(player.chest.purse).toBe(10);
  });

  test("the GM can waive it, and a player cannot", async () => {
    const { world, wall, player, gm } = await open();
    await wall();
    await world.settled();
    expect(await DEEDS.taking(player, { waive: true })).toMatchObject({ reason: "stashOutOfReach" });
    expect(await DEEDS.taking(gm)).toMatchObject({ reason: "stashOutOfReach" });
    for (const [name, deed] of Object.entries(DEEDS).slice(0, -1))
      expect(await deed(gm, { waive: true }), name).toMatchObject({ ok: true });
  });

  test.each(["Ann", "Chest"])("it is not asked for if %s has no token", async (name) => {
    const { world, wall, tokens, player } = await open();
    await wall();
    await tokens[name].delete();
    await world.settled();
    expect(await DEEDS.opening(player)).toMatchObject({ ok: true });
    expect(await DEEDS.taking(player)).toMatchObject({ ok: true });
  });

  test("a shop trades through a wall", async () => {
    const { world, wall, actors, player } = await open();
    await wall();
    await actors.Chest.update({ "system.shop": { sellsAt: 1, buysAt: 0.5 } });
    await world.settled();
    const trade = { kind: "trade", holder: player.ann.uuid, shop: player.chest.uuid };
    expect(await change(player, { ...trade, buy: [{ itemId: idOf("Bread") }] }, {})).toMatchObject({
      ok: true,
    });
  });

  test("in combat the figure must be beside one of its tokens", async () => {
    const { world, scene, actors, player } = await open({ combat: true });
    for (const name of ["taking", "putting in", "refilling", "opening", "sharing coins"])
      expect(await DEEDS[name](player), name).toMatchObject({ reason: "notAdjacent" });
    await placeToken(scene, actors.Chest, [5, 4]);
    await world.settled();
    expect(await DEEDS.taking(player)).toMatchObject({ ok: true });
  });

  test("a player's undo needs it too, and the GM's does not", async () => {
    const { world, wall, player, gm } = await open();
    await DEEDS["putting in"](player);
    await wall();
    await world.settled();
    expect(await player.ann.undoInventory()).toMatchObject({ reason: "stashOutOfReach" });
    expect(await gm.ann.undoInventory()).toMatchObject({ ok: true });
  });

  test("Share the load gives a hoard only to those who reach it", async () => {
    const { world, wall, shove, actors, gm } = await open();
    await shove("Bob", [5, 2]);
    await wall();
    await world.settled();
    const before = actors.Ann.toObject().items;
    expect(await gm.api.shareLoad([actors.Ann, actors.Bob], { hoard: gm.chest })).toMatchObject({ ok: true });
    expect(actors.Bob.items.getName("Silver")).toBeDefined();
    expect(actors.Ann.toObject().items).toEqual(before);
  });

  test("a hidden stash is not there for a player, even for a figure with no token", async () => {
    const { world, tokens, player } = await open();
    await tokens.Ann.delete();
    await tokens.Chest.update({ hidden: true });
    await world.settled();
    expect([player.chest.visible, player.chest.items.contents[0].visible]).toEqual([false, false]);
    expect(await DEEDS["putting in"](player)).toEqual({ ok: false, reason: "actorMissing" });
    await tokens.Chest.update({ hidden: false });
    await world.settled();
    expect(player.chest.visible).toBe(true);
  });
});

test("a mule without a token gets at a stash only where its player's placed figure can", async () => {
  const { world, wall, actors, player } = await open();
  const { ownership } = actors.Ann;
  const system = { abilities: { strength: 30 } };
  const { id } = await world.gm.Actor.create({ name: "Mule", type: "creature", ownership, system });
  const door = await wall({ door: 1 });
  await world.settled();
  const [mule, { chest }] = [world.players[0].game.actors.get(id), player];
  const tries = async () => [
    chest.purse,
    (await chest.giveItems([idOf("Bread")], mule)).reason,
    (await mule.carry(chest)).reason,
  ];
  expect(await tries()).toEqual([0, "stashOutOfReach", "stashOutOfReach"]);
  await door.update({ ds: 1 });
  await world.settled();
  expect(await tries()).toEqual([10, undefined, undefined]);
});
