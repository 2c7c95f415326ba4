import { expect, test } from "vitest";
import {
  box,
  contentsOf,
  createActor,
  inside,
  lastMessage,
  stored,
  thing,
  VALA,
  VALAS_GEAR,
} from "../support/gear.ts";
import { expectViolation } from "../support/violations.ts";
import { openWorld } from "../support/world.ts";

test("every type can be created from a name alone", async () => {
  const { gm } = await openWorld();
  for (const [kind, types] of Object.entries({
    Actor: gm.CONFIG.Actor.dataModels,
    Item: gm.CONFIG.Item.dataModels,
  })) {
    for (const type of Object.keys(types))
      expect((await gm[kind].create({ name: type, type })).img).toContain(`${type}.svg`);
  }
  expect(gm.game.actors.map((actor) => actor.prototypeToken.actorLink)).toEqual([true, false, true]);
});

test("an actor derives what the rules derive from its stored data, and stores none of it", async () => {
  const world = await openWorld();
  const vala = await createActor(world, "Vala", VALAS_GEAR, { system: VALA });
  expect(vala.system.derived.load).toEqual({ mass: 12, allowance: 25, state: "unencumbered" });
  expect(vala.system.derived).toEqual(world.gm.game.system.api.deriveFigure(vala.toObject()));
  expect(world.save()).not.toContain("derived");
});

test("effects on scores and modifiers feed the figures and the planner", async () => {
  const world = await openWorld();
  const vala = await createActor(world, "Vala", [], { system: VALA });
  const add = (key, value) => ({ key, value, mode: 2 });
  const changes = [add("system.abilities.strength", "4"), add("system.modifiers.ma", "2")];
  const [effect] = await vala.createEmbeddedDocuments("ActiveEffect", [{ name: "Might", changes }]);
  expect(vala.system.derived).toMatchObject({ load: { allowance: 49 }, movement: { ma: 8 } });
  await vala.addItems([{ name: "Anvil", type: "gear", system: { mass: 90 } }]);
  expect(contentsOf(vala)).toEqual(["back: Anvil ×1"]);
  await effect.delete();
  expect(vala.system.derived).toMatchObject({ load: { state: "overburdened" }, movement: { ma: 0 } });
});

test.each([
  ["mass", -1, /mass.*cannot be below 0/s],
  ["mass", "heavy", /mass.*number/s],
  ["quantity", 1.5, /whole number/],
  ["quantity", 1e9 + 1, /cannot be above 1,000,000,000/],
  ["abilities.strength", -3, /strength.*cannot be below 0/s],
])("%s of %j is refused, not bent to fit", async (path, value, message) => {
  const world = await openWorld({ switches: {} });
  const vala = await createActor(world, "Vala", [thing("Rope", { mass: 3 })]);
  world.writes.length = 0;
  await (path.includes(".") ? vala : vala.items.getName("Rope")).update({ [`system.${path}`]: value });
  expectViolation(message);
  expect([world.writes, lastMessage(world.gm)]).toEqual([[], expect.stringMatching(message)]);
});

test("invalid data is refused by name before anything is added", async () => {
  const world = await openWorld();
  const vala = await createActor(world, "Vala");
  const outcome = await vala.addItems([
    { name: "Rope", type: "gear" },
    { name: "Cloud", type: "gear", system: { mass: -1 } },
  ]);
  expect([outcome.reason, vala.items.size, lastMessage(world.gm)]).toEqual([
    "invalidItem",
    0,
    expect.stringMatching(/Cloud.*below 0/s),
  ]);
});

test("a container in the sidebar keeps its contents when it is duplicated", async () => {
  const world = await openWorld();
  const { gm } = world;
  const [pack] = await gm.Item.createDocuments(
    stored([box("Pack"), box("Bag", inside("Pack")), thing("Gem", inside("Bag"))]),
    { keepId: true },
  );
  await gm.Item.create({ name: "Copy", type: "container", _stats: { duplicateSource: pack.uuid } });
  await world.settled();
  expect(contentsOf(gm.game).filter((line) => line.includes("Copy"))).toEqual([
    "back: Copy > Bag > Gem ×1",
    "back: Copy > Bag ×1",
    "back: Copy ×1",
  ]);
});
