import { expect, test } from "vitest";
import { placeToken } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";
import { openWorld } from "../support/world.ts";

const TOKEN_KEYS = ["moveAgain", "sprint", "attack", "turnLeft", "turnRight"];
/** Whether the key was consumed. */
const press = ({ game }, action) => game.keybindings.actions.get(`pack-and-pace.${action}`).onDown({});

test("no two of our keys are the same, and none is Foundry's, Rideable's or Carousel's", async () => {
  const { actions } = (await openWorld()).gm.game.keybindings;
  const keys = [...actions.values()].flatMap(({ editable }) =>
    editable.map(({ key, modifiers = [] }) => [...modifiers, key].join("+")),
  );
  const all = [...keys, "KeyM", "KeyN", "Shift+KeyM", "Shift+KeyN"];
  expect(all).toEqual([...new Set(all)]);
});

test("with no figure selected, the keys are left to modules in silence", async () => {
  const { world, scene, settle } = await openSkirmish();
  const { gm } = world;
  const chest = await gm.Actor.create({ name: "Chest", type: "stash" });
  const token = await settle(placeToken(scene, chest, [9, 9]));
  gm.canvas.tokens.releaseAll();
  gm.notifications.length = 0;
  expect(TOKEN_KEYS.filter((action) => press(gm, action))).toEqual([]);
  token.object.control();
  expect(TOKEN_KEYS.filter((action) => press(gm, action))).toEqual([]);
  await world.settled();
  expect(gm.notifications).toEqual([]);
});

test("a key is consumed when it buys a move, and not when it cannot", async () => {
  const { world, player, combat, mine, budget, settle, notice } = await openSkirmish();
  mine.token.object.control();
  await mine.drag([5, 6]);
  const before = budget().allowance;
  expect(press(player, "moveAgain")).toBe(true);
  await expect.poll(() => budget().allowance).toBeGreaterThan(before);
  expect(press(player, "attack")).toBe(false);

  await settle(combat.nextTurn());
  mine.token.object.control();
  player.notifications.length = 0;
  expect(press(player, "moveAgain")).toBe(false);
  await world.settled();
  expect(notice()).toContain("turn");

  await settle(combat.delete());
  player.notifications.length = 0;
  expect(press(player, "moveAgain")).toBe(false);
  await world.settled();
  expect(player.notifications).toEqual([]);
});
