import { expect, test } from "vitest";
import { placeToken } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

test.each([
  ["Foundry's default scene", "NUEDEFAULTSCENE0", false, /^Practice/],
  ["the default scene with a figure on it", "NUEDEFAULTSCENE0", true, /^Before$/],
  ["a scene of the GM's", "aSceneOfTheGms00", false, /^Before$/],
])("loading the practice scenes over %s", async (_, _id, hasFigure, active) => {
  const { gm } = await openWorld();
  const scene = await gm.Scene.create({ _id, name: "Before", active: true }, { keepId: true });
  if (hasFigure) await placeToken(scene, await gm.Actor.create({ name: "Vala", type: "character" }), [1, 1]);
  await gm.game.system.api.loadPractice();
  expect(gm.game.scenes.active.name).toMatch(active);
  expect(gm.canvas.scene.name).toMatch(/^Practice/);
});
