// Faults that other systems have shipped, each as a small case with its right result.
import { expect, test } from "vitest";
import {
  box,
  contentsOf,
  countOf,
  createActor,
  inside,
  lastMessage,
  seenBy,
  stored,
  thing,
  VALA,
} from "../../support/gear.ts";
import { openScene, placeToken } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

const named = (name, id, system, type) => ({ ...thing(id, system, type), name });
const coin = (value, quantity) => thing(`Coin ${value}`, { value, quantity, mass: 0.01 }, "coin");

test("a threshold trips at its mass, in either unit", async () => {
  const world = await openWorld();
  const vala = await createActor(world, "Vala", [thing("Load")], { system: VALA });
  for (const unit of ["lb", "kg"]) {
    await world.gm.game.settings.set("pack-and-pace", "massUnit", unit);
    const states = [];
    for (const mass of [12.5, 12.51, 25, 25.01, 50, 50.01]) {
      await vala.items.getName("Load").update({ system: { mass } });
      states.push(vala.system.derived.load.state);
    }
    expect(states).toEqual([
      "unencumbered",
      "encumbered",
      "encumbered",
      "heavilyEncumbered",
      "heavilyEncumbered",
      "overburdened",
    ]);
  }
});

test("a container cannot go inside itself, by a method or by a plain update", async () => {
  const world = await openWorld();
  const actor = await createActor(world, "Vala", [box("A"), box("B", inside("A"))]);
  const [a, b] = actor.items;
  world.writes.length = 0;
  expect([(await a.moveTo(a)).reason, (await a.moveTo(b)).reason]).toEqual(["intoItself", "intoItself"]);
  await a.update({ system: inside(b.id) });
  await a.update({ "system.containerId": a.id });
  expect(world.writes).toEqual([]);
  expect(world.gm.notifications.map(({ message }) => message)).toEqual(
    Array(4).fill(expect.stringContaining("A cannot go inside itself")),
  );
});

test("no route skips the capacity check", async () => {
  const world = await openWorld();
  const stones = (id) => named("Stone", id, { mass: 1, quantity: 3 });
  const vala = await createActor(world, "Vala", [
    box("Pouch", { capacity: 5 }),
    thing("Sand", { mass: 4, ...inside("Pouch") }),
    stones("x"),
  ]);
  const friend = await createActor(world, "Friend", [stones("y")]);
  const chest = await createActor(world, "Chest", [stones("z")], { type: "stash" });
  const destination = vala.items.getName("Pouch");
  const own = vala.items.getName("Stone");
  world.writes.length = 0;
  const outcomes = [
    await own.moveTo(destination),
    await vala.addItems(stored([stones("w")]), { destination }),
    await friend.items.getName("Stone").giveTo(vala, { destination }),
    await vala.takeAll(chest, { destination }),
  ];
  expect(outcomes).toMatchObject(Array(4).fill({ reason: "overCapacity", details: { fits: 1 } }));
  await own.update({ system: inside(destination.id) });
  await vala.createEmbeddedDocuments("Item", [
    { name: "Stone", type: "gear", system: { mass: 3, ...inside(destination.id) } },
  ]);
  await vala.items.getName("Sand").update({ system: { quantity: 2 } });
  await vala.items.getName("Sand").setQuantity(2);
  await destination.update({ system: { capacity: 3 } });
  expect(world.writes).toEqual([]);
  expect(lastMessage(world.gm)).toBe("That would put Pouch 1 lb over its capacity.");

  await vala.takeAll(chest, { destination, asManyAsFit: true });
  expect(contentsOf(vala)).toContain("back: Pouch > Stone ×1");
  expect(countOf(chest, "Stone")).toBe(2);
});

test("capacity is checked for the stack, not for one", async () => {
  const world = await openWorld();
  const actor = await createActor(world, "Vala", [
    box("Pouch", { capacity: 5 }),
    thing("Stone", { mass: 1, quantity: 10 }),
  ]);
  const [pouch, stones] = actor.items;
  expect((await stones.moveTo(pouch)).reason).toBe("overCapacity");
  await stones.moveTo(pouch, { quantity: 5 });
  expect(contentsOf(actor)).toEqual(["back: Pouch > Stone ×5", "back: Pouch ×1", "back: Stone ×5"]);
});

test("stacks merge inside a container", async () => {
  const world = await openWorld();
  const arrows = (id, quantity, where) => named("Arrow", id, { quantity, ...where });
  const items = [
    box("Quiver"),
    box("Pack"),
    arrows("a", 10, inside("Quiver")),
    arrows("b", 20, inside("Pack")),
    arrows("c", 5, { place: "belt" }),
  ];
  const actor = await createActor(world, "Vala", items);
  await actor.items.contents[4].moveTo(actor.items.getName("Quiver"));
  expect(contentsOf(actor)).toEqual([
    "back: Pack > Arrow ×20",
    "back: Pack ×1",
    "back: Quiver > Arrow ×15",
    "back: Quiver ×1",
  ]);
});

test("a dropped pack takes its contents along", async () => {
  const world = await openWorld();
  const actor = await createActor(world, "Vala", [
    box("Pack", { mass: 2 }),
    thing("Rope", { mass: 10, ...inside("Pack") }),
    box("Pouch", { mass: 1, ...inside("Pack") }),
    thing("Gem", { mass: 1, ...inside("Pouch") }),
    thing("Knife", { mass: 1, place: "belt" }),
  ]);
  const before = contentsOf(actor);
  await actor.dropPack();
  expect(actor.system.derived.load.mass).toBe(1);
  expect(contentsOf(actor)).toEqual(before.map((line) => line.replace("back", "ground")).sort());
  await actor.pickUp();
  expect(contentsOf(actor)).toEqual(before);
  expect(actor.system.derived.load.mass).toBe(15);
});

test("contents arrive once, also when selected with their pack", async () => {
  const world = await openWorld();
  const kit = [
    box("Pack"),
    thing("Knife", inside("Pack")),
    thing("Torch", { quantity: 3, ...inside("Pack") }),
  ];
  const packed = ["back: Pack > Knife ×1", "back: Pack > Torch ×3", "back: Pack ×1"];
  const giver = await createActor(world, "Giver", kit);
  const [given, copied] = [await createActor(world, "Given"), await createActor(world, "Copied")];
  await giver.giveItems(giver.items.map(({ id }) => id).reverse(), given);
  expect([contentsOf(giver), contentsOf(given)]).toEqual([[], packed]);

  const loose = await world.gm.Item.createDocuments(stored(kit), { keepId: true });
  await copied.addItems([loose[2], ...loose]);
  expect(contentsOf(copied)).toEqual(packed);
});

test("taking coins makes no coins, even when two players ask at once", async () => {
  const world = await openWorld({ players: 2 });
  const chest = await createActor(world, "Chest", [coin(1, 100)], {
    type: "stash",
    system: { lootable: true },
  });
  const takers = [];
  for (const player of world.players)
    takers.push(await createActor(world, "Taker", [], { owners: [player] }));
  const take = (index, quantity) => {
    const player = world.players[index];
    return seenBy(player, chest).items.getName("Coin 1").giveTo(seenBy(player, takers[index]), { quantity });
  };
  await take(0, 1);
  expect((await take(0, 100)).reason).toBe("notEnough");
  const outcomes = await Promise.all([take(0, 60), take(1, 60)]);
  await world.settled();
  expect(outcomes.filter(({ ok }) => ok)).toHaveLength(1);
  expect([chest.purse, takers[0].purse + takers[1].purse]).toEqual([39, 61]);
});

test("no exchange of coins loses one", async () => {
  const world = await openWorld();
  const actor = await createActor(world, "Vala", [coin(50, 1), coin(10, 1), coin(1, 1)]);
  let paid = 0;
  for (const amount of [3, 17, 0.5, 29, 11.5]) {
    expect((await actor.pay(amount)).ok).toBe(true);
    paid += amount;
    expect(actor.purse + paid).toBe(61);
  }
  expect((await actor.pay(1)).reason).toBe("cannotPay");
});

test("a transfer between unlinked tokens leaves the base actor alone", async () => {
  const world = await openWorld();
  const base = await createActor(world, "Goblin", [thing("Arrow", { quantity: 5 })], { type: "creature" });
  const scene = await openScene(world);
  const a = await placeToken(scene, base, [1, 1], { actorLink: false });
  const b = await placeToken(scene, base, [1, 2], { actorLink: false });
  await a.actor.items.getName("Arrow").giveTo(b.actor, { quantity: 2 });
  expect([a.actor, b.actor, base].map(contentsOf)).toEqual([
    ["back: Arrow ×3"],
    ["back: Arrow ×7"],
    ["back: Arrow ×5"],
  ]);
});

test("a chest is found on a scene that the GM is not viewing", async () => {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const base = await createActor(world, "Chest", [thing("Sword", {}, "weapon")], { type: "stash" });
  const hero = await createActor(world, "Hero", [], { owners: [player] });
  const chest = await placeToken(await openScene(world), base, [1, 1], { actorLink: false });
  await chest.actor.update({ system: { lootable: true } });
  await (await world.gm.Scene.create({ name: "Elsewhere" })).view();
  await world.settled();
  await seenBy(player, chest).actor.items.getName("Sword").giveTo(seenBy(player, hero));
  expect([contentsOf(hero), contentsOf(chest.actor), countOf(base, "Sword")]).toEqual([
    ["belt: Sword ×1"],
    [],
    1,
  ]);
});

test.each([50, 500])(
  "among %d items, moving one into a pack is one write and one preparation",
  async (length) => {
    const world = await openWorld();
    const actor = await createActor(world, "Vala", [
      box("Pack"),
      ...Array.from({ length }, (_, index) => thing(`Thing ${index} x`)),
    ]);
    const model = world.gm.CONFIG.Actor.dataModels.character.prototype;
    const prepare = model.prepareDerivedData;
    let preparations = 0;
    model.prepareDerivedData = function () {
      preparations++;
      prepare.call(this);
    };
    world.requests = 0;
    await actor.items.contents[7].moveTo(actor.items.getName("Pack"));
    await world.settled();
    expect([world.requests, preparations]).toEqual([1, 1]);
  },
);
