import { describe, expect, test } from "vitest";
import { box, createActor, idOf, inside, lastMessage, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const GEAR = [box("Box"), thing("Gem", inside("Box")), thing("Rope", { quantity: 5 })];

/** Makes a getter that the system's own code reads throw, on one client. */
function sabotage(prototype, name) {
  Object.defineProperty(prototype, name, {
    get() {
      throw new Error("Broken");
    },
  });
}

describe("after a fault of the system's", () => {
  async function open() {
    const world = await openWorld();
    const actor = await createActor(world, "Ann", GEAR);
    sabotage(world.gm.Actor.implementation.prototype, "figure");
    return { world, actor, gm: world.gm };
  }

  test("an actor is still prepared, rolled with and renamed, and the fault is listed once", async () => {
    const { world, actor, gm } = await open();
    await actor.update({ name: "Anna", "system.hp.value": 0 });
    expect([actor.name, actor.getRollData().hp, [...actor.statuses]]).toEqual(["Anna", 0, ["unconscious"]]);
    expect(world.expectViolation(/Broken/)).toHaveLength(1);
    expect(gm.game.system.api.caughtFaults()).toEqual([
      {
        where: "FigureData#prepareDerivedData",
        message: "Broken",
        stack: expect.stringContaining("fallback.test"),
      },
    ]);
  });

  test("the roll data is Foundry's own", async () => {
    const { world, actor } = await open();
    sabotage(actor.system.derived, "adjDex");
    expect(actor.getRollData() === actor.system).toBe(true);
    world.expectViolation(/Actor#getRollData.*Broken/);
  });

  test.each([
    ["a new item", ({ actor }) => actor.createEmbeddedDocuments("Item", [{ name: "Rock", type: "gear" }])],
    ["a changed item", ({ actor }) => actor.items.get(idOf("Rope")).update({ "system.quantity": 9 })],
    ["deleting a container", ({ actor }) => actor.items.get(idOf("Box")).delete()],
    ["copying a container", ({ actor }) => actor.items.get(idOf("Box")).clone({}, { save: true })],
    ["items in an actor's update", ({ actor }) => actor.update({ items: [{ name: "Rock", type: "gear" }] })],
    ["a new actor", ({ gm, actor }) => gm.Actor.create(actor.toObject())],
  ])("%s is refused, since it cannot be checked", async (_, write) => {
    const opened = await open();
    const { world, gm } = opened;
    const before = world.save();
    await write(opened);
    await world.settled();
    expect(world.save()).toBe(before);
    expect(lastMessage(gm)).toMatch(/could not check/);
    world.expectViolation(/Broken/);
  });
});
