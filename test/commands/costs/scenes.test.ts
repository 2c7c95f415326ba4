import { describe, expect, test } from "vitest";
import { gear, openFight } from "../../support/combat.ts";
import { createCombat, GRIDS, placeToken } from "../../support/scenes.ts";

describe("a combat left running on another scene", () => {
  /** The first combat has 1 third left, and the GM goes on viewing it while the player views the road. */
  async function leaveFight() {
    const f = await openFight([gear("Dagger", "weapon", "belt")]);
    await f.does(f.hero.spend("cast"));
    const road = await f.gm.Scene.create({ name: "Road", width: 4000, height: 3000, grid: GRIDS.hex });
    const token = await placeToken(road, f.gm.game.actors.get(f.hero.id), [8, 8]);
    await f.world.settled();
    const view = (scene) => f.does(f.player.game.scenes.get(scene.id).view());
    await view(road);
    return { f, road, token, view };
  }

  test("neither limits nor charges a figure that has gone on", async () => {
    const { f, view } = await leaveFight();
    expect(f.hero.turnStatus()).toBeNull();
    expect([
      await f.does(f.item("Dagger").retrieve({ method: "pay" })),
      await f.does(f.item("Dagger").attack()),
      await f.does(f.hero.sprint()),
    ]).toEqual(["ok", "ok", "ok"]);
    await view(f.scene);
    expect(f.left).toBe(1);
  });

  test("gives way to the combat where the figure is, whichever is the active one", async () => {
    const { f, token, view } = await leaveFight();
    await f.does((await createCombat(f.world, [token])).startCombat());
    await f.does(f.combat.activate());
    expect(f.left).toBe(4);
    expect(await f.does(f.hero.spend("cast"))).toBe("ok");
    expect(await f.does(f.item("Dagger").retrieve({ method: "pay" }))).toBe("ok");
    expect(f.left).toBe(0);
    await view(f.scene);
    expect(f.left).toBe(1);
  });

  test("does not keep the figure from what it has put down on the road", async () => {
    const { f } = await leaveFight();
    await f.does(f.item("Dagger").moveTo("ground"));
    expect([await f.does(f.item("Dagger").retrieve()), f.held()]).toEqual(["ok", ["Dagger"]]);
  });

  test("charges a rearrangement to the combat where the player is", async () => {
    const { f, token, view } = await leaveFight();
    await f.does((await createCombat(f.world, [token])).startCombat());
    expect([await f.does(f.item("Dagger").moveTo("hidden")), f.left]).toEqual(["ok", 2]);
    expect([await f.does(f.hero.undoInventory()), f.left]).toEqual(["ok", 4]);
    await view(f.scene);
    expect(f.left).toBe(1);
  });

  test.each([
    ["its own", false],
    ["the other", true],
  ])("when %s combat ends, an item is still half drawn: %s", async (_which, stays) => {
    const { f, token } = await leaveFight();
    const own = await createCombat(f.world, [token]);
    await f.does(own.startCombat());
    f.player.queueDice([6, 6, 6]);
    await f.does(f.item("Dagger").retrieve());
    await f.does((stays ? f.combat : own).delete());
    expect(f.item("Dagger").system.halfDrawn).toBe(stays);
  });

  test("still holds a figure whose player only looks at a scene that it is not on", async () => {
    const { f, token } = await leaveFight();
    await f.does(token.delete());
    expect([f.left, await f.does(f.hero.spend("cast"))]).toEqual([1, "tooFewThirds"]);
  });
});
