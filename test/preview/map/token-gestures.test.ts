import { expect, test } from "vitest";
import { createActor, thing } from "../../support/gear.ts";
import { at, openScene, placeToken } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

async function goblinOnField() {
  const world = await openWorld();
  const scene = await openScene(world);
  const goblin = await createActor(world, "Goblin", [thing("Club")], { type: "creature" });
  const token = await placeToken(scene, goblin, [1, 1], { actorLink: false });
  await token.actor.update({ "system.hp.value": 3 });
  return { world, scene, token, layer: world.gm.canvas.tokens };
}

test("Ctrl+Z brings a deleted token back as it was, and then takes back its creation", async () => {
  const { scene, token, layer } = await goblinOnField();
  await token.delete();
  await layer.undoHistory();
  expect(scene.tokens.get(token.id).actor.system.hp.value).toBe(3);
  await layer.undoHistory();
  expect(scene.tokens.size).toBe(0);
});

test.each([true, false])("a paste on another scene deletes the original only if cut (%s)", async (cut) => {
  const { world, scene, token, layer } = await goblinOnField();
  token.object.control();
  layer.copyObjects({ cut });
  const cave = await openScene(world);
  const [copy] = await layer.pasteObjects(at(cave, [2, 2]));
  expect([copy.parent, copy.x, copy.actor.system.hp.value]).toEqual([cave, 200, 3]);
  expect(scene.tokens.size).toBe(cut ? 0 : 1);
  const deletions = world.writes.filter(
    ({ action, documentName }) => action === "delete" && documentName === "Token",
  );
  expect(deletions.map(({ options }) => options.replacements)).toEqual(
    cut ? [{ [token.id]: copy.uuid }] : [],
  );
});

test("a restored delta inherits everything again", async () => {
  const { token } = await goblinOnField();
  await token.delta.restore();
  expect(token.actor.system.hp.value).toBe(10);
});
