import { describe, expect, test } from "vitest";
import { gear, openFight } from "../../support/combat.ts";
import { GRIDS } from "../../support/scenes.ts";

const DARTS = gear("Dart", "gear", "belt", { quantity: 5 });

describe("a request made on a turn that has changed since", () => {
  test.each([
    ["a retrieval", (f) => f.item("Dart").retrieve({ method: "pay" })],
    ["an activity", (f) => f.hero.spend("door")],
  ])("%s is not charged to the next turn", async (_name, call) => {
    const f = await openFight([DARTS]);
    await f.nextRound();
    // The player's client has not heard of the new round when it asks.
    f.player.game.combats.contents[0].updateSource({ round: 1 });
    expect(await f.does(call(f))).toBe("turnOver");
    expect([f.gm.game.actors.get(f.hero.id).turnStatus().left, f.held()]).toEqual([4, []]);
  });

  test("two users who draw from one state of the turn draw once", async () => {
    const f = await openFight([DARTS]);
    const draws = [f.gm, f.player].map((client) => f.item("Dart", client).retrieve({ method: "pay" }));
    expect(await Promise.all(draws.map(f.does))).toEqual(["ok", "turnOver"]);
    expect([f.item("Dart").system.quantity, f.left]).toEqual([4, 3]);
  });
});

test("in combat a player pays for stowing what they add, and the GM does not", async () => {
  const f = await openFight();
  const add = (actor, name) => f.does(actor.addItems([{ name, type: "gear", system: { place: "belt" } }]));
  expect([await add(f.gm.game.actors.get(f.hero.id), "Gift"), f.left]).toEqual(["ok", 4]);
  expect([await add(f.hero, "Potion"), f.left]).toEqual(["ok", 3]);
  await f.nextTurn();
  expect([await add(f.hero, "Scroll"), f.hero.items.size]).toEqual(["offTurn", 2]);
});

describe("every call of a method counts, also of two at once", () => {
  test("damage", async () => {
    const f = await openFight([], { started: false });
    const taken = await Promise.all([f.hero.applyDamage(3), f.hero.applyDamage(3)]);
    expect([taken.map((each) => each.taken), f.hero.system.hp.value]).toEqual([[3, 3], 4]);
  });

  test("checks, attacks and damage rolls", async () => {
    const f = await openFight([gear("Sword", "weapon", "hand")], { started: false });
    const calls = [
      () => f.hero.rollAbility("wisdom"),
      () => f.item("Sword").attack(),
      () => f.item("Sword").rollDamage(),
    ];
    await f.does(Promise.all([...calls, ...calls].map((call) => call())));
    expect(f.cards()).toHaveLength(6);
  });

  test("spends, taking them back, and the GM's adjustments", async () => {
    const f = await openFight();
    await f.does(Promise.all([f.hero.spend("door"), f.hero.spend("door")]));
    expect(f.left).toBe(2);
    await f.does(Promise.all([f.hero.takeBack(), f.hero.takeBack()]));
    expect(f.left).toBe(4);
    const asGm = f.gm.game.actors.get(f.hero.id);
    await f.does(Promise.all([asGm.setTurnLeft(1), asGm.setTurnLeft(7)]));
    expect(f.left).toBe(7);
    await f.does(Promise.all([f.hero.startTask("Ward", 3), f.hero.startTask("Hex", 3)]));
    expect(f.hero.turnStatus().tasks.map(({ name }) => name)).toEqual(["Ward", "Hex"]);
  });
});

test("with the GM in two tabs, a half-drawn item lapses in one write", async () => {
  const f = await openFight([DARTS]);
  await f.world.join("gm");
  f.player.queueDice([6, 6, 6]);
  await f.does(f.item("Dart").retrieve());
  f.world.writes.length = 0;
  await f.does(f.combat.delete());
  await expect.poll(() => f.item("Dart").system.halfDrawn).toBe(false);
  await f.world.settled();
  expect(f.world.writes.filter(({ documentName }) => documentName === "Item")).toHaveLength(1);
});

test("turnStatus tells neither a blind Sprint's total nor a stranger's turn", async () => {
  const f = await openFight([], { grid: GRIDS.hex });
  await f.setMode("blind");
  await f.does(f.hero.sprint());
  const [gm, owner, stranger] = [f.gm, ...f.world.players].map(({ game }) =>
    game.actors.get(f.hero.id).turnStatus(),
  );
  expect([gm.spends[0].rolled, owner.spends[0].rolled, stranger]).toEqual([expect.any(Number), null, null]);
});
