import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { contentsOf, countOf, createActor, seenBy, thing } from "../support/gear.ts";
import { fakeTime, pass, within } from "../support/time.ts";
import { openWorld } from "../support/world.ts";

const silver = (quantity) => thing("Silver", { quantity, value: 1, place: "belt" }, "coin");

async function table() {
  const world = await openWorld({ players: 2, gms: 2 });
  const [one, two] = world.players;
  const kit = [silver(50), thing("Arrow", { quantity: 10, place: "belt" }), thing("Rope")];
  const ann = await createActor(world, "Ann", kit, { owners: [one] });
  const mule = await createActor(world, "Mule", [], { owners: [one] });
  const bob = await createActor(world, "Bob", [thing("Arrow", { place: "belt" })], { owners: [two] });
  const chest = await createActor(world, "Chest", [thing("Gold", { quantity: 100, value: 10 }, "coin")], {
    type: "stash",
    system: { lootable: true },
  });
  return { world, one, two, ann, mule, bob, chest };
}

const updatesOf = (actor, fault) => (write) =>
  write.action === "update" && write.path[0]?.[1] === actor.id ? fault : undefined;

function once(fault) {
  let isSpent = false;
  return (write) => {
    const result = isSpent ? undefined : fault(write);
    isSpent ||= !!result;
    return result;
  };
}

beforeEach(() => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  fakeTime();
});
afterEach(() => vi.useRealTimers());

test.each(["gm", "gm2"])("with a second tab of %s, two Take alls of 100 gold give 100", async (name) => {
  const { world, ann, bob, chest } = await table();
  const tab = await world.join(name);
  const takes = [ann.takeAll(chest), seenBy(tab, bob).takeAll(seenBy(tab, chest))];
  const outcomes = await within(world, 0, Promise.all(takes));
  expect(outcomes.filter(({ ok }) => ok)).toHaveLength(1);
  expect(countOf(ann, "Gold") + countOf(bob, "Gold") + countOf(chest, "Gold")).toBe(100);
});

test("with no GM, a player in two tabs pays 30 once from 50", async () => {
  const { world, one, ann } = await table();
  world.gm.disconnect();
  const tabs = [one, await world.join("player1")];
  const outcomes = await within(world, 0, Promise.all(tabs.map((tab) => seenBy(tab, ann).pay(30))));
  expect(outcomes.filter(({ ok }) => ok)).toHaveLength(1);
  expect(seenBy(one, ann).purse).toBe(20);
});

test.each([
  ["pay", (actor) => actor.pay(30), ({ ann }) => ann.purse, 20],
  ["Take all", (actor, chest) => actor.takeAll(chest), ({ ann }) => countOf(ann, "Gold"), 100],
])("two tabs that have not heard of each other %s once", async (_, act, measure, expected) => {
  const setup = await table();
  const { world, ann, chest } = setup;
  world.store.dropsMessages = true;
  const tabs = [world.gm, await world.join("gm")];
  world.setFault(() => ({ delay: 50 }));
  const acts = tabs.map((tab) => act(seenBy(tab, ann), seenBy(tab, chest)));
  const outcomes = await within(world, 10_000, Promise.all(acts));
  expect([outcomes.filter(({ ok }) => ok).length, measure(setup)]).toEqual([1, expected]);
});

test.each([4000, 30_000])(
  "a giver's write that takes %d ms while the GM has two tabs loses nothing",
  async (delay) => {
    const { world, ann, bob } = await table();
    await pass(world, 100);
    await world.join("gm");
    world.setFault(once(updatesOf(ann, { delay })));
    const { ok } = await within(world, delay + 4000, ann.items.getName("Arrow").giveTo(bob, { quantity: 4 }));
    expect([countOf(ann, "Arrow"), contentsOf(bob)]).toEqual(
      ok ? [6, ["belt: Arrow ×5"]] : [10, ["belt: Arrow ×1"]],
    );
  },
);

test("if the GM leaves in mid-gift, the giver goes on at once, and the late write does no harm", async () => {
  const { world, one, two, ann, mule, bob } = await table();
  world.setFault(once(updatesOf(ann, { delay: 4000 })));
  const arrows = seenBy(one, ann).items.getName("Arrow");
  const gift = arrows.giveTo(seenBy(one, bob), { quantity: 4 });
  await pass(world, 500);
  world.gm.disconnect();
  expect((await within(world, 0, gift)).reason).toBe("noAnswer");
  expect((await within(world, 0, arrows.giveTo(seenBy(one, mule), { quantity: 7 }))).ok).toBe(true);
  await pass(world, 8000);
  expect([ann, mule, bob].map((actor) => countOf(seenBy(two, actor), "Arrow"))).toEqual([3, 7, 1]);
  expect(contentsOf(seenBy(two, bob))).toEqual(["belt: Arrow ×1"]);
});

test.each([
  ["use", (arrows) => arrows.use()],
  ["deletion", (arrows) => arrows.actor.deleteItems([arrows.id])],
])("a late %s from a GM who has left overwrites nothing newer", async (_, act) => {
  const { world, one, ann, mule } = await table();
  world.setFault(once(() => ({ delay: 4000 })));
  void act(ann.items.getName("Arrow"));
  await pass(world, 100);
  world.gm.disconnect();
  await pass(world, 0);
  await within(world, 0, seenBy(one, ann).items.getName("Arrow").giveTo(seenBy(one, mule), { quantity: 4 }));
  await pass(world, 4000);
  expect([ann, mule].map((actor) => countOf(seenBy(one, actor), "Arrow"))).toEqual([6, 4]);
});

test.each([
  ["newer", 0],
  ["older", 3000],
])("when the GM closes the %s of two tabs, a player waits %d ms, and only once", async (which, wait) => {
  const { world, one, ann } = await table();
  await pass(world, 100);
  const newer = await world.join("gm");
  const rope = seenBy(one, ann).items.getName("Rope");
  await within(world, 0, rope.moveTo("belt"));
  (which === "newer" ? newer : world.gm).disconnect();
  expect((await within(world, wait, rope.moveTo("back"))).ok).toBe(true);
  expect((await within(world, 0, rope.moveTo("belt"))).ok).toBe(true);
});

test("an act that lands on top of a plain update is planned again", async () => {
  const { world, ann, bob } = await table();
  await pass(world, 100);
  const tab = await world.join("gm2");
  world.setFault(once(updatesOf(ann, { delay: 1000 })));
  const gift = ann.items.getName("Arrow").giveTo(bob, { quantity: 4 });
  await pass(world, 100);
  await seenBy(tab, bob)
    .items.getName("Arrow")
    .update({ system: { quantity: 20 } });
  expect((await within(world, 1000, gift)).ok).toBe(true);
  expect([countOf(ann, "Arrow"), countOf(bob, "Arrow")]).toEqual([6, 24]);
});

test("a request that arrives twice is carried out once", async () => {
  const { world, one, ann } = await table();
  const { socket } = one.game;
  const emit = socket.emit.bind(socket);
  socket.emit = (...message) => [1, 2].forEach(() => emit(...message));
  await within(world, 0, seenBy(one, ann).items.getName("Arrow").use());
  expect(countOf(ann, "Arrow")).toBe(9);
});

test.each(["update"])("paying and taking is all or nothing when the chest's %s fails", async (action) => {
  const { world, one, ann, chest } = await table();
  const before = [contentsOf(ann), contentsOf(chest)];
  world.setFault((write) =>
    write.action === action && write.path[0][1] === chest.id ? { fail: "before" } : undefined,
  );
  const operations = [
    { kind: "pay", holder: ann.uuid, amount: 30 },
    {
      kind: "move",
      holder: chest.uuid,
      to: ann.uuid,
      itemIds: [chest.items.getName("Gold").id],
      quantity: 3,
    },
  ];
  for (const { game } of [world.gm, one]) {
    expect((await within(world, 0, game.system.api.changeInventory(operations))).reason).toBe("writeFailed");
    expect([contentsOf(ann), contentsOf(chest)]).toEqual(before);
  }
});

test("sharing the load is all or nothing, whichever write fails", async () => {
  const { world, ann, mule, bob, chest } = await table();
  await ann.addItems([thing("Ore", { mass: 4, quantity: 20 })].map(({ _id, ...data }) => data));
  const state = () => [ann, mule, bob, chest].map(contentsOf);
  const before = state();
  let failing = 0;
  for (; ; failing++) {
    let writes = 0;
    world.setFault(() => (writes++ === failing ? { fail: "before" } : undefined));
    const { ok } = await within(
      world,
      1000,
      world.gm.game.system.api.shareLoad([ann, mule, bob], { hoard: chest }),
    );
    if (ok) break;
    expect(state()).toEqual(before);
  }
  expect(failing).toBeGreaterThan(3);
});

test.each(["Combatant", "Item"])(
  "a move in combat and its cost go together when the %s write fails",
  async (name) => {
    const { world, ann } = await table();
    const combat = await world.gm.Combat.create({
      active: true,
      combatants: [{ actorId: ann.id, initiative: 1 }],
    });
    await combat.startCombat();
    const state = () => [contentsOf(ann), ann.turnStatus().left];
    const before = state();
    world.setFault(({ documentName }) => (documentName === name ? { fail: "before" } : undefined));
    expect((await ann.items.getName("Arrow").moveTo("hand")).reason).toBe("writeFailed");
    expect(state()).toEqual(before);
  },
);
