import { expect, test } from "vitest";
import { addLevel, at } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";
import { openWorld } from "../support/world.ts";

const TORCH = {
  name: "Torch",
  type: "gear",
  system: { place: "hand", light: { bright: 6, dim: 12, minutes: null } },
};
const spotsOf = ({ canvas }) =>
  [...canvas.effects.lightSources.values()]
    .filter(({ object }) => !object)
    .map(({ data }) => [data.x, data.level]);

test("on a scene made from scratch, a player sees through a new character, and not without its sight", async () => {
  const world = await openWorld({ players: 1 });
  const [{ Actor, Scene }, [{ canvas, game }]] = [world.gm, world.players];
  const scene = await Scene.create({ name: "Field", active: true });
  const place = async (data, cell) => {
    const token = await (await Actor.create(data)).getTokenDocument(at(scene, cell));
    return (await scene.createEmbeddedDocuments("Token", [token.toObject()]))[0];
  };
  const hero = await place({ name: "Vala", type: "character", ownership: { [game.user.id]: 3 } }, [12, 12]);
  const foe = await place({ name: "Orc", type: "creature" }, [12, 15]);
  await expect.poll(() => canvas.tokens.get(foe.id)?.isVisible).toBe(true);
  await hero.update({ sight: { enabled: false } });
  await expect.poll(() => canvas.tokens.get(foe.id).isVisible).toBe(false);
});

test("a torch that is dropped somewhere else lights its new spot", async () => {
  const { world, actor, token, combat, gms } = await openSkirmish();
  await combat.delete();
  const [torch] = await actor.createEmbeddedDocuments("Item", [TORCH]);
  await torch.light();
  for (const column of [7, 9]) {
    await gms.drag([5, column]);
    await torch.moveTo("ground");
    await expect.poll(() => spotsOf(world.gm)).toEqual([[Math.round(token.object.center.x), token.level]]);
    await torch.moveTo("hand");
  }
});

test("what lies on a level that the GM deletes still shines, and can be picked up", async () => {
  const { world, scene, actor, token, combat, settle } = await openSkirmish();
  await combat.delete();
  const [ground, cellar] = [token.level, await addLevel(scene)];
  await token.update({ level: cellar.id });
  const [torch] = await actor.createEmbeddedDocuments("Item", [TORCH]);
  await torch.light();
  await torch.moveTo("ground");
  await token.update({ level: ground });
  expect((await actor.pickUp()).reason).toBe("notBeside");
  await settle(cellar.delete());
  await world.gm.canvas.draw();
  await expect.poll(() => spotsOf(world.gm)).toEqual([[expect.any(Number), null]]);
  expect((await actor.pickUp()).ok).toBe(true);
});
