import { describe, expect, test } from "vitest";
import { gear, HEAVY_PACK, openFight } from "../../support/combat.ts";
import { at } from "../../support/scenes.ts";

const KIT = [
  gear("Sword", "weapon", "hand"),
  gear("Dagger", "weapon", "belt"),
  gear("Pouch", "container", "belt", { closure: "quick" }),
  gear("Sack", "container", "back"),
  gear("Box", "container", "belt", { closure: "slow", openActions: 2 }),
  gear("Gem", "gear", "Box"),
  gear("Mail", "armor", "back", { armorPenalty: -1 }),
];

describe("rearranging in combat", () => {
  const open = (items = KIT, options?) => openFight(items, { ...options });

  test.each([
    ["dropping what is in hand", "Sword", "ground", 0],
    ["sheathing", "Sword", "belt", 1],
    ["belt to pouch", "Dagger", "Pouch", 2],
    ["hand to backpack", "Sword", "Sack", 3],
    ["belt to backpack", "Dagger", "Sack", 4],
    ["shedding a pack", "Sack", "ground", 1],
  ])("%s costs retrieving plus stowing", async (_name, name, where, thirds) => {
    const f = await open();
    expect([await f.does(f.item(name).moveTo(f.item(where) ?? where)), 4 - f.left]).toEqual(["ok", thirds]);
  });

  test("refuses what is shut in, out of reach or off the turn, unless the GM waives it", async () => {
    const f = await open();
    expect(await f.does(f.item("Gem").moveTo("belt"))).toBe("openFirst");
    expect(await f.does(f.item("Dagger").moveTo(f.item("Box")))).toBe("openFirst");
    expect(await f.does(f.item("Dagger").moveTo("stored"))).toBe("outOfReach");
    await f.nextTurn();
    expect(await f.does(f.item("Sword").moveTo("belt", { waive: true }))).toBe("offTurn");
    expect([await f.does(f.item("Gem", f.gm).moveTo("belt", { waive: true })), f.left]).toEqual(["ok", 4]);
  });

  test("shedding the pack gains the extra partial", async () => {
    const f = await open([HEAVY_PACK]);
    await f.does(f.hero.dropPack());
    expect(f.hero.turnStatus()).toMatchObject({ budget: 4, left: 3 });
  });

  test("an undo refunds, but not after a roll or in a later turn", async () => {
    const f = await open();
    await f.does(f.item("Dagger").moveTo("hand"));
    expect([await f.does(f.hero.takeBack()), f.left, f.held()]).toEqual(["ok", 4, ["Sword"]]);
    await f.does(f.item("Dagger").moveTo("hand"));
    await f.does(f.item("Dagger").attack());
    expect(await f.does(f.hero.undoInventory())).toBe("tooLateToUndo");
    await f.nextRound();
    await f.does(f.hero.dropPack());
    await f.nextRound();
    expect(await f.does(f.hero.undoInventory())).toBe("tooLateToUndo");
  });

  test("taking back a spend undoes no other change", async () => {
    const f = await open();
    await f.does(f.item("Dagger").moveTo("hand"));
    await f.does(f.item("Sword").moveTo("ground"));
    expect([await f.does(f.hero.takeBack()), f.held()]).toEqual(["changedSince", ["Dagger"]]);
  });

  test("armor goes on as a long task", async () => {
    const f = await open();
    await f.does(f.item("Mail").moveTo("worn"));
    expect(f.hero.turnStatus().tasks).toMatchObject([{ name: "Putting on Mail", done: 1, actions: 4 }]);
    for (let round = 0; round < 3; round++) {
      expect(f.hero.system.derived.armorPenalty).toBe(0);
      await f.nextRound();
      await f.does(round === 0 ? f.item("Mail").moveTo("worn") : f.hero.continueTask());
    }
    expect([f.hero.system.derived.armorPenalty, f.hero.turnStatus().tasks, f.left]).toEqual([-1, [], 1]);
  });

  test("worn armor is not simply retrieved", async () => {
    const f = await open([gear("Mail", "armor", "worn")]);
    await f.does(f.item("Mail").retrieve());
    expect([f.held(), f.hero.turnStatus().tasks]).toMatchObject([
      [],
      [{ name: "Taking off Mail", actions: 3 }],
    ]);
  });

  test("one stack that goes to two places is paid for twice", async () => {
    const f = await open([gear("Dart", "weapon", "belt", { quantity: 2 })]);
    const move = (place) => ({
      kind: "move",
      holder: f.hero.uuid,
      itemIds: [f.item("Dart").id],
      quantity: 1,
      destination: { place },
    });
    await f.does(f.player.game.system.api.changeInventory([move("hand"), move("hidden")]));
    expect(f.left).toBe(1);
  });

  test("opening a slow container is one task by whichever route", async () => {
    const f = await open();
    await f.does(f.item("Box").setState({ opened: true }));
    await f.nextRound();
    await f.does(f.item("Gem").retrieve());
    expect([f.item("Box").system.opened, f.hero.turnStatus().tasks]).toEqual([true, []]);
    expect([await f.does(f.item("Box").close()), f.left, f.hero.turnStatus().tasks]).toEqual(["ok", 0, []]);
  });

  test("handing over costs the giver a partial, and needs the receiver beside it", async () => {
    const f = await open();
    const foe = f.player.game.actors.get(f.foe.id);
    await f.does(f.item("Sword").giveTo(foe));
    expect([f.left, f.foe.turnStatus().left, f.foe.items.size]).toEqual([3, 4, 1]);
    await f.does(f.tokens[1].update(at(f.scene, [5, 9])));
    expect(await f.does(f.item("Dagger").giveTo(foe))).toBe("notAdjacent");
  });

  test("taking from a chest costs the taker, and what the GM hands out costs nothing", async () => {
    const f = await open();
    const chest = await f.gm.Actor.create({
      name: "Chest",
      type: "stash",
      system: { lootable: true },
      items: [gear("Key", "gear", "stored")],
    });
    await f.does(f.gm.game.actors.get(f.hero.id).addItems([{ name: "Rope", type: "gear" }]));
    expect(f.left).toBe(4);
    const [key] = f.player.game.actors.get(chest.id).items;
    expect([await f.does(key.giveTo(f.hero, { destination: "belt" })), f.left]).toEqual(["ok", 2]);
  });

  test("under move and act, two partials take two turns", async () => {
    const f = await open(KIT, { ruleset: "metric" });
    await f.does(f.item("Dagger").moveTo(f.item("Pouch")));
    expect([f.left, f.item("Dagger").system.place]).toEqual([0, "belt"]);
    await f.nextRound();
    await f.does(f.hero.continueTask());
    expect(f.item("Dagger").system.place).toBe("container");
  });
});
