import { planLighten } from "pack-and-pace/rules";
import { describe, expect, test } from "vitest";
import { gear, idOf, openFight } from "../../support/combat.ts";
import { VALA } from "../../support/gear.ts";
import { dragToScene } from "../../support/holders.ts";

const skin = (id, value, system = {}) => ({
  ...gear("Skin", "gear", "belt", {
    supply: "water",
    uses: { value, max: 1, mass: 1, refillable: true },
    ...system,
  }),
  _id: idOf(id),
});
const torch = gear("Torch", "gear", "belt", { light: { bright: 6, dim: 12, minutes: 60 } });
const openCamp = (items) => openFight(items, { started: false });
const stacksOf = ({ items }) =>
  items.map(({ system }) => `${system.quantity} of ${system.uses.value}`).sort();

describe("a stack that changes as a whole", () => {
  test("takes in an equal stack and keeps its id, and Undo parts them again", async () => {
    const camp = await openCamp([skin("Empty", 0, { quantity: 2 }), skin("Full", 1)]);
    expect(await camp.does(camp.item("Empty").refill())).toBe("ok");
    expect([stacksOf(camp.hero), camp.item("Empty").system.quantity]).toEqual([["3 of 1"], 3]);
    expect(await camp.does(camp.hero.undoInventory())).toBe("ok");
    expect(stacksOf(camp.hero)).toEqual(["1 of 1", "2 of 0"]);
  });

  test("loses no water when it is poured into one of its own kind", async () => {
    const camp = await openCamp([skin("Empty", 0, { quantity: 2 }), skin("Full", 1)]);
    expect(await camp.does(camp.item("Empty").refill(camp.item("Full")))).toBe("ok");
    expect(stacksOf(camp.hero)).toEqual(["1 of 1", "2 of 0"]);
  });

  test.each([{ keep: true }, { place: "back" }])("stays apart from one with %j", async (other) => {
    const camp = await openCamp([skin("Empty", 0), skin("Full", 1, other)]);
    await camp.does(camp.item("Empty").refill());
    expect(stacksOf(camp.hero)).toEqual(["1 of 1", "1 of 1"]);
  });
});

test.each([
  ["uses", { uses: { value: 1, max: 10, mass: 0, refillable: false } }],
  ["burning time", { light: { bright: 1, dim: 2, minutes: 10 }, burnt: 540 }],
])("a planner values a thing by what is left of its %s", (_, left) => {
  const items = [
    gear("Kit", "gear", "back", { mass: 10, keep: true }),
    gear("Rope", "gear", "back", { mass: 2, value: 5 }),
    gear("Stub", "gear", "back", { mass: 2, value: 10, ...left }),
  ];
  const { drops } = planLighten({ system: VALA, items }, "unencumbered");
  expect(drops).toEqual([{ itemId: idOf("Stub"), quantity: 1 }]);
});

test("a lit torch cannot be made a stack, which would burn away as one", async () => {
  const camp = await openCamp([torch]);
  await camp.does(camp.item("Torch").light());
  expect(await camp.does(camp.item("Torch").setQuantity(3))).toBe("litStack");
  await camp.does(camp.item("Torch").update({ "system.quantity": 3 }));
  expect(camp.item("Torch").system.quantity).toBe(1);
  expect(camp.player.notifications.at(-1).message).toContain("Torch is lit");
});

test("a torch that a deleted token had dropped is left in a stash, put out and with the rest of its time", async () => {
  const camp = await openCamp([]);
  const { gm } = camp;
  const orc = await gm.Actor.create({ name: "Orc", type: "creature", items: [torch] });
  const token = await dragToScene(camp.scene, orc, [1, 1]);
  await camp.does(token.actor.items.getName("Torch").light());
  await camp.does(token.actor.items.getName("Torch").moveTo({ place: "ground" }));
  await camp.does(gm.game.time.advance(600));
  await camp.does(token.delete());
  await camp.does(gm.canvas.tokens.undoHistory());
  const torches = camp.scene.tokens.contents.flatMap(({ actor }) => actor.items.contents);
  expect(torches.map(({ system }) => [system.place, system.litAt, system.burnt])).toEqual([
    ["stored", null, 600],
  ]);
  expect(camp.player.canvas.effects.lightSources.size).toBe(0);
});
