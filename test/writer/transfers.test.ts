import { afterEach, beforeEach, expect, test, vi } from "vitest";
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
import { openWorld } from "../support/world.ts";

const KIT = [box("Pack"), thing("Rope", inside("Pack")), thing("Arrow", { quantity: 10, place: "belt" })];

async function table(options = {}) {
  const world = await openWorld({ players: 2, ...options });
  const [one, two] = world.players;
  const ann = await createActor(world, "Ann", KIT, { owners: world.players.slice(0, 1) });
  const bob = await createActor(world, "Bob", [thing("Arrow", { quantity: 1, place: "belt" })], {
    owners: world.players.slice(1),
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

test("a player gives to an actor that they do not own, but cannot arm it or take from it", async () => {
  const { one, ann, bob } = await table();
  await seenBy(one, ann)
    .items.getName("Arrow")
    .giveTo(seenBy(one, bob), { quantity: 4, destination: "hand" });
  expect(contentsOf(bob)).toEqual(["belt: Arrow ×5"]);
  expect((await seenBy(one, bob).items.getName("Arrow").giveTo(seenBy(one, ann))).reason).toBe("notYours");
  expect((await seenBy(one, bob).items.getName("Arrow").use()).reason).toBe("notYours");
  expect([countOf(ann, "Arrow"), countOf(bob, "Arrow")]).toEqual([6, 5]);
});

test("a stash can be looted only while the GM has it open", async () => {
  const { world, one, ann, bob, chest } = await table();
  expect((await seenBy(one, ann).takeAll(seenBy(one, chest))).reason).toBe("stashClosed");
  await chest.update({ system: { lootable: true } });
  await world.settled();
  expect(seenBy(one, chest).permission).toBe(2);
  expect((await seenBy(one, chest).items.getName("Gold").use()).reason).toBe("notYours");
  await seenBy(one, chest).shareCoins([ann, bob]);
  expect([ann.purse, bob.purse, chest.purse]).toEqual([30, 30, 10]);
  expect(lastMessage(one)).toContain("worth 1 gp did not divide");
  await chest.update({ system: { lootable: false } });
  await world.settled();
  expect(seenBy(one, chest).permission).toBe(0);
});

test("with no GM, a player can still arrange their own things, and giving changes nothing", async () => {
  const { world, one, ann, bob } = await table();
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
  const { world, one, ann, bob } = await table();
  await world.join("gm");
  await seenBy(one, ann).items.getName("Arrow").giveTo(seenBy(one, bob), { quantity: 2 });
  await world.settled();
  expect([countOf(ann, "Arrow"), countOf(bob, "Arrow")]).toEqual([8, 3]);
});

test("a module's veto of one item stops the whole change", async () => {
  const { world, ann, bob } = await table();
  const before = [contentsOf(ann), contentsOf(bob)];
  world.gm.Hooks.on("preDeleteItem", (item) => !(item.name === "Rope" && item.actor === ann));
  expect((await ann.items.getName("Pack").giveTo(bob)).reason).toBe("writeFailed");
  expect([contentsOf(ann), contentsOf(bob)]).toEqual(before);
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
  const setup = await table();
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

test("undo goes back 20 steps, past a deletion, and is offered just while it will work", async () => {
  const { world, one, two, ann, bob } = await table();
  const hers = seenBy(one, ann);
  const offered = async (client) => {
    await world.settled();
    return seenBy(client, ann).canUndoInventory();
  };
  expect(await offered(one)).toBe(false);
  await hers.items.getName("Arrow").use();
  const before = contentsOf(ann);
  await hers.deleteItems([hers.items.getName("Pack").id], "delete");
  await hers.items.getName("Arrow").giveTo(seenBy(one, bob), { quantity: 2 });
  for (let step = 0; step < 18; step++) await hers.items.getName("Arrow").moveTo(step % 2 ? "belt" : "back");
  expect([await offered(one), await offered(two), await offered(await world.join("player1"))]).toEqual([
    true,
    false,
    true,
  ]);
  await ann.items.getName("Arrow").update({ name: "Dart" });
  expect(await offered(one)).toBe(false);
  await ann.items.getName("Dart").update({ name: "Arrow" });
  for (let step = 0; step < 20; step++)
    expect([await offered(one), await hers.undoInventory()]).toEqual([true, { ok: true }]);
  expect([contentsOf(ann), countOf(bob, "Arrow")]).toEqual([before, 1]);
  expect([await offered(one), (await hers.undoInventory()).reason]).toEqual([false, "nothingToUndo"]);

  await hers.items.getName("Arrow").use();
  await returnAsGm(world);
  expect(await offered(one)).toBe(false);
});

test("undo is refused once things have changed, and to someone with no part in the change", async () => {
  const { one, two, ann, bob } = await table();
  await seenBy(one, ann).items.getName("Arrow").giveTo(seenBy(one, bob), { quantity: 4 });
  expect((await seenBy(two, bob).undoInventory()).reason).toBe("notYourChange");
  await bob.items.getName("Arrow").update({ system: { quantity: 2 } });
  expect((await seenBy(one, ann).undoInventory()).reason).toBe("changedSince");
  expect([countOf(ann, "Arrow"), countOf(bob, "Arrow")]).toEqual([6, 2]);
});
