import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import {
  box,
  contentsOf,
  countOf,
  createActor,
  inside,
  lastMessage,
  seenBy,
  thing,
} from "../support/gear.ts";
import { GENERATIONS, openWorld } from "../support/world.ts";

const KIT = [box("Pack"), thing("Rope", inside("Pack")), thing("Arrow", { quantity: 10, place: "belt" })];

async function table(generation, options = {}) {
  const world = await openWorld({ generation, players: 2, ...options });
  const [one, two] = world.players;
  const ann = await createActor(world, "Ann", KIT, { owners: [one] });
  const bob = await createActor(world, "Bob", [thing("Arrow", { quantity: 1, place: "belt" })], {
    owners: [two],
  });
  const chest = await createActor(world, "Chest", [thing("Gold", { quantity: 7, value: 10 }, "coin")], {
    type: "stash",
  });
  return { world, one, two, ann, bob, chest };
}

/** Brings the GM back, and waits out the moment that an unfinished transfer is given. */
async function returnAsGm(world) {
  const gm = await world.gm.reload();
  await vi.advanceTimersByTimeAsync(3000);
  await world.settled();
  return gm;
}

beforeEach(() => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
});
afterEach(() => vi.useRealTimers());

describe.each(GENERATIONS)("generation %d", (generation) => {
  test("a player gives to an actor that they do not own, but cannot arm it or take from it", async () => {
    const { one, ann, bob } = await table(generation);
    await seenBy(one, ann)
      .items.getName("Arrow")
      .giveTo(seenBy(one, bob), { quantity: 4, destination: "hand" });
    expect(contentsOf(bob)).toEqual(["belt: Arrow ×5"]);
    expect((await seenBy(one, bob).items.getName("Arrow").giveTo(seenBy(one, ann))).reason).toBe("notYours");
    expect((await seenBy(one, bob).items.getName("Arrow").use()).reason).toBe("notYours");
    expect([countOf(ann, "Arrow"), countOf(bob, "Arrow")]).toEqual([6, 5]);
  });

  test("a stash can be looted only while the GM has it open", async () => {
    const { world, one, ann, bob, chest } = await table(generation);
    expect((await seenBy(one, ann).takeAll(seenBy(one, chest))).reason).toBe("stashClosed");
    await chest.update({ system: { lootable: true } });
    await world.settled();
    expect(seenBy(one, chest).permission).toBe(2);
    expect((await seenBy(one, chest).items.getName("Gold").use()).reason).toBe("notYours");
    await seenBy(one, chest).shareCoins([ann, bob]);
    expect([ann.purse, bob.purse, chest.purse]).toEqual([30, 30, 10]);
    expect(lastMessage(one)).toContain("worth 10 did not divide");
    await chest.update({ system: { lootable: false } });
    await world.settled();
    expect(seenBy(one, chest).permission).toBe(0);
  });

  test("with no GM, a player can still arrange their own things, and giving changes nothing", async () => {
    const { world, one, ann, bob } = await table(generation);
    world.gm.disconnect();
    await world.settled();
    const arrows = seenBy(one, ann).items.getName("Arrow");
    world.writes.length = 0;
    expect((await arrows.giveTo(seenBy(one, bob))).reason).toBe("noGm");
    expect([lastMessage(one), world.writes]).toEqual([expect.stringContaining("Nothing has changed"), []]);
    await arrows.moveTo("back");
    expect(arrows.system.place).toBe("back");
  });

  test("a GM with two tabs open carries a request out once", async () => {
    const { world, one, ann, bob } = await table(generation);
    await world.join("gm");
    await seenBy(one, ann).items.getName("Arrow").giveTo(seenBy(one, bob), { quantity: 2 });
    await world.settled();
    expect([countOf(ann, "Arrow"), countOf(bob, "Arrow")]).toEqual([8, 3]);
  });

  test("a module's veto of one item stops the whole change", async () => {
    const { world, ann, bob } = await table(generation);
    const before = [contentsOf(ann), contentsOf(bob)];
    world.gm.Hooks.on("preDeleteItem", (item) => !(item.name === "Rope" && item.actor === ann));
    expect((await ann.items.getName("Pack").giveTo(bob)).reason).toBe("writeFailed");
    expect([contentsOf(ann), contentsOf(bob)]).toEqual(before);
  });

  test.each([0, 1, 2, 3])(
    "a GM who is cut off after %d writes of a transfer settles it on return",
    async (allowed) => {
      const { world, ann, bob } = await table(generation);
      let writes = 0;
      world.setFault(() => (writes++ >= allowed ? { fail: "before" } : undefined));
      await world.gm.game.system.api.changeInventory([
        { kind: "move", holder: ann.uuid, to: bob.uuid, itemIds: [ann.items.getName("Pack").id] },
        {
          kind: "move",
          holder: ann.uuid,
          to: bob.uuid,
          itemIds: [ann.items.getName("Arrow").id],
          quantity: 4,
        },
      ]);
      expect(world.gm.notifications.length > 0).toBe(true);
      world.gm.disconnect();
      await world.settled();
      world.setFault();
      const gm = await returnAsGm(world);
      const counts = [ann, bob].map((actor) =>
        ["Pack", "Rope", "Arrow"].map((name) => countOf(seenBy(gm, actor), name)),
      );
      expect(counts).toEqual(
        allowed < 2
          ? [
              [1, 1, 10],
              [0, 0, 1],
            ]
          : [
              [0, 0, 6],
              [1, 1, 5],
            ],
      );
      expect(seenBy(gm, bob).items.some((item) => item.system.arrival)).toBe(false);
    },
  );

  test("if the giver's stack was edited after a break, the goods stay and the GM is told", async () => {
    const { world, one, ann, bob } = await table(generation);
    let writes = 0;
    world.setFault(() => (writes++ > 0 ? { fail: "before" } : undefined));
    await ann.items.getName("Arrow").giveTo(bob, { quantity: 4 });
    world.gm.disconnect();
    await world.settled();
    world.setFault();
    await seenBy(one, ann)
      .items.getName("Arrow")
      .update({ system: { quantity: 9 } });
    const gm = await returnAsGm(world);
    expect([countOf(seenBy(gm, bob), "Arrow"), gm.game.messages.contents[0].content]).toEqual([
      5,
      expect.stringContaining("Bob keeps Arrow"),
    ]);
  });

  const CHANGES = {
    "a move": ({ ann }) => ann.items.getName("Arrow").moveTo(ann.items.getName("Pack")),
    "a split": ({ ann }) => ann.items.getName("Arrow").split(3),
    "a deletion": ({ ann }) => ann.deleteItems([ann.items.getName("Pack").id], "delete"),
    "an addition": ({ ann }) => ann.addItems([{ name: "Lamp", type: "gear" }]),
    "a gift that merges": ({ ann, bob }) => ann.items.getName("Arrow").giveTo(bob, { quantity: 4 }),
    "a gift of a whole stack": ({ ann, bob }) => ann.items.getName("Arrow").giveTo(bob),
    "a gift of a full pack": ({ ann, bob }) => ann.items.getName("Pack").giveTo(bob),
    "a split of coins": ({ ann, bob, chest }) => chest.shareCoins([ann, bob]),
  };

  test.each(Object.keys(CHANGES))("%s can be undone, once", async (name) => {
    const setup = await table(generation);
    const { ann, bob, chest } = setup;
    const state = () =>
      [ann, bob, chest].map((actor) =>
        actor.items.map(({ id, system }) => [id, system.toObject()]).sort(([a], [b]) => a.localeCompare(b)),
      );
    const before = state();
    expect((await CHANGES[name](setup)).ok).toBe(true);
    expect(state()).not.toEqual(before);
    expect(await ann.undoInventory()).toEqual({ ok: true });
    expect(state()).toEqual(before);
    expect((await ann.undoInventory()).reason).toBe("nothingToUndo");
  });

  test("undo is refused once things have changed, and to someone with no part in the change", async () => {
    const { one, two, ann, bob } = await table(generation);
    await seenBy(one, ann).items.getName("Arrow").giveTo(seenBy(one, bob), { quantity: 4 });
    expect((await seenBy(two, bob).undoInventory()).reason).toBe("notYourChange");
    await bob.items.getName("Arrow").update({ system: { quantity: 2 } });
    expect((await seenBy(one, ann).undoInventory()).reason).toBe("changedSince");
    expect([countOf(ann, "Arrow"), countOf(bob, "Arrow")]).toEqual([6, 2]);
  });
});
