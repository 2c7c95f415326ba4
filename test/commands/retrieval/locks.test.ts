import { describe, expect, test } from "vitest";
import { gear, idOf, openFight } from "../../support/combat.ts";

const LOCK = { closure: "slow", lockDice: 3, locked: true, keyName: "brass key" };
const BOX = gear("Box", "container", "back", LOCK);
const key = (where) => gear("Brass key", "gear", where);
const unlock = (f, item = f.item("Box")) => f.does(item.setState({ locked: false }));

describe("locks", () => {
  const open = (items, started = false) => openFight(items, { started });

  test("the bearer of the key unlocks, for a partial, and everyone is told", async () => {
    const f = await open([BOX, key("belt")], true);
    expect([await unlock(f), f.item("Box").system.locked, f.left]).toEqual(["ok", false, 3]);
    await unlock(f);
    expect(f.cards(f.world.players[1]).map(({ content }) => content)).toEqual([
      expect.stringContaining("Unlocks Box"),
    ]);
  });

  test.each([
    ["no key", [BOX], "needsKey"],
    ["a key that is locked in", [BOX, key("Box")], "needsKey"],
    ["a key that is stored elsewhere", [BOX, key("stored")], "needsKey"],
    ["a lock that names none", [gear("Box", "container", "back", { ...LOCK, keyName: "" })], "needsKey"],
  ])("with %s, only the GM unlocks", async (_name, items, reason) => {
    const f = await open(items);
    expect([await unlock(f), f.item("Box").system.locked]).toEqual([reason, true]);
    expect([await unlock(f, f.item("Box", f.gm)), f.item("Box").system.locked]).toEqual(["ok", false]);
    expect(f.cards()).toEqual([]);
  });

  test("a refusal names the lock, and not what is behind it", async () => {
    const f = await open([BOX, key("Box")]);
    expect(await f.item("Brass key").close()).toMatchObject({ reason: "locked", details: { name: "Box" } });
  });

  test.each([
    ["deleting it from the sheet", (box) => box.actor.deleteItems([box.id], "keep")],
    ["Foundry's own delete", (box) => box.delete()],
    [
      "a plain update",
      ({ actor }) => actor.items.getName("Ruby").update({ system: { place: "back", containerId: null } }),
    ],
  ])("only the GM empties a locked container by %s", async (_name, empty) => {
    const f = await open([BOX, gear("Ruby", "gear", "Box")]);
    await f.does(empty(f.item("Box")));
    expect([f.item("Ruby").system.containerId, f.hero.items.size]).toEqual([idOf("Box"), 2]);
    expect(f.player.notifications).toMatchObject([{ message: expect.stringContaining("Box is locked") }]);
    await f.does(empty(f.item("Box", f.gm)));
    expect(f.item("Ruby").system.place).toBe("back");
  });

  test("a player can delete a locked container with all that is in it", async () => {
    const f = await open([BOX, gear("Ruby", "gear", "Box")]);
    expect([await f.does(f.hero.deleteItems([idOf("Box")], "delete")), f.hero.items.size]).toEqual(["ok", 0]);
  });

  test("a player cannot edit a locked container open", async () => {
    const f = await open([BOX]);
    for (const system of [{ locked: false }, { opened: true }, { closure: "open" }, { keyName: "Box" }])
      await f.does(f.item("Box").update({ system }));
    await f.does(f.item("Box").update({ system: { ...LOCK, value: 3 } }));
    expect(f.item("Box").system).toMatchObject({ closure: "slow", locked: true, opened: false, value: 3 });
    expect(f.player.notifications).toHaveLength(4);
  });

  test("with no GM connected, a key and a roll both still work", async () => {
    const f = await open([BOX, key("belt"), gear("Case", "container", "back", { ...LOCK, keyName: "" })]);
    await f.does(f.gm.disconnect());
    f.player.queueDice([1, 1, 1]);
    expect([await unlock(f), await f.does(f.item("Case").open())]).toEqual(["ok", "ok"]);
    expect(["Box", "Case"].map((name) => f.item(name).system.locked)).toEqual([false, false]);
  });

  test("a key opens a box in a stash that is open to its bearer", async () => {
    const f = await open([key("belt")]);
    const items = [gear("Box", "container", "stored", LOCK)];
    const data = {
      name: "Hoard",
      type: "stash",
      system: { lootable: true },
      ownership: { default: 2 },
      items,
    };
    const { id } = await f.gm.Actor.create(data);
    await f.world.settled();
    const [own, others] = f.world.players.map(({ game }) => game.actors.get(id).items.get(idOf("Box")));
    expect([await unlock(f, others), await unlock(f, own)]).toEqual(["needsKey", "ok"]);
    expect([own.system.locked, f.cards().map(({ alias }) => alias)]).toEqual([false, ["Vala"]]);
  });
});
