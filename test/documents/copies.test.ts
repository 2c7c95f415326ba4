import { expect, test } from "vitest";
import { box, contentsOf, countOf, createActor, inside, seenBy, thing } from "../support/gear.ts";
import { dragToScene, duplicate, paste } from "../support/holders.ts";
import { addLevel, openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

const PACK = [box("Pack", { mass: 2 }), thing("Crown", { mass: 1, ...inside("Pack") })];
const packAt = (place) => [`${place}: Pack > Crown ×1`, `${place}: Pack ×1`];

async function dropPack(tokenData = {}) {
  const world = await openWorld({ players: 1 });
  const scene = await openScene(world);
  await addLevel(scene);
  const king = await createActor(world, "The king", PACK);
  const token = await dragToScene(scene, king, [4, 4], tokenData);
  await token.actor.dropPack();
  const stashes = () => world.gm.game.actors.filter(({ type }) => type === "stash");
  return { world, scene, king, token, stashes, player: world.players[0] };
}

test("a duplicated or imported actor has in store what its original has on the ground", async () => {
  const { world, king } = await dropPack();
  const blank = await createActor(world, "Blank");
  await blank.importFromJSON(JSON.stringify(king.toObject()));
  const copies = [await duplicate(king), await world.gm.Actor.create(king.toObject()), blank];
  expect([king, ...copies].map(contentsOf)).toEqual([
    packAt("ground"),
    ...copies.map(() => packAt("stored")),
  ]);
  expect(copies[0].items.getName("Pack").system.ground).toBeNull();
});

test("so has a pasted token, and one on a duplicated scene", async () => {
  const { world, scene, token } = await dropPack({ actorLink: false });
  const copies = [...(await duplicate(scene)).tokens, await paste(world.gm, token, scene, [1, 1])];
  expect([token, ...copies].map(({ actor }) => contentsOf(actor))).toEqual([
    packAt("ground"),
    packAt("stored"),
    packAt("stored"),
  ]);
});

test.each([true, false])(
  "a token that is cut and pasted leaves its pile once (linked: %s)",
  async (actorLink) => {
    const { world, scene, token, stashes } = await dropPack({ actorLink });
    const cave = await world.gm.Scene.create({ name: "Cave" });
    const copy = await paste(world.gm, token, cave, [1, 1], { cut: true });
    expect([contentsOf(copy.actor), stashes().map(contentsOf)]).toEqual([[], [packAt("stored")]]);
    expect(scene.tokens.map(({ name }) => name)).toEqual(["Dropped by The king"]);
  },
);

test("Ctrl+Z brings a deleted token back without the pile that became a stash", async () => {
  const { world, scene, token, stashes } = await dropPack({ actorLink: false });
  await token.delete();
  await world.gm.canvas.tokens.undoHistory();
  expect([scene.tokens.get(token.id).actor, ...stashes()].map((each) => countOf(each, "Crown"))).toEqual([
    0, 1,
  ]);
});

test("deleting a token's twin on a duplicated scene leaves the pile alone", async () => {
  const { scene, king, token, stashes } = await dropPack();
  await (await duplicate(scene)).tokens.get(token.id).delete();
  expect([contentsOf(king), stashes()]).toEqual([packAt("ground"), []]);
});

test("a pile is picked up once, however many unlinked tokens inherit it", async () => {
  const { world, scene, king, player } = await dropPack();
  const twin = await dragToScene(scene, king, [9, 9], { actorLink: false });
  const thief = await createActor(world, "Thief", [], { owners: [player] });
  await dragToScene(scene, thief, [4, 5]);
  await world.settled();
  const steal = (actor) => actor.items.getName("Pack").giveTo(seenBy(player, thief));
  expect([(await steal(seenBy(player, twin).actor)).ok, (await steal(seenBy(player, king))).ok]).toEqual([
    false,
    true,
  ]);
});

test("the stash of a disguised token has the token's name", async () => {
  const { token, stashes } = await dropPack({ name: "Old beggar" });
  await token.delete();
  expect(stashes().map(({ name }) => name)).toEqual(["Dropped by Old beggar"]);
});

test("what a hidden token dropped stays hidden and closed, before and after it is deleted", async () => {
  const { world, scene, king, token, stashes, player } = await dropPack({ hidden: true });
  const thief = await createActor(world, "Thief", [], { owners: [player] });
  await dragToScene(scene, thief, [4, 5]);
  await world.settled();
  expect((await seenBy(player, king).items.getName("Pack").giveTo(seenBy(player, thief))).ok).toBe(false);
  await token.delete();
  await world.settled();
  const stash = seenBy(player, stashes()[0]);
  expect([stash.name, stash.visible, scene.tokens.getName(stash.name).hidden]).toEqual([
    "Dropped things",
    false,
    true,
  ]);
  expect([(await seenBy(player, thief).takeAll(stash)).reason, contentsOf(stash)]).toEqual([
    "actorMissing",
    packAt("stored"),
  ]);
});

test("a token left behind on another scene reaches nothing there", async () => {
  const { world, scene, king, player } = await dropPack();
  const thief = await createActor(world, "Thief", [], { owners: [player] });
  await placeToken(scene, thief, [4, 5]);
  const cave = await openScene(world);
  for (const actor of [king, thief]) await placeToken(cave, actor, [4, 4]);
  await world.settled();
  const stolen = await seenBy(player, king).items.getName("Pack").giveTo(seenBy(player, thief));
  expect([(await king.pickUp()).reason, stolen.reason]).toEqual(["notBeside", "notYours"]);
  await scene.view();
  expect((await king.pickUp()).ok).toBe(true);
});

test("a pile keeps its level, and is out of reach from another", async () => {
  const { scene, king, token } = await dropPack({ level: "cellar0000000000" });
  await token.update({ level: "defaultLevel0000" });
  expect((await king.pickUp()).reason).toBe("notBeside");
  await token.delete();
  expect(scene.tokens.map(({ level }) => level)).toEqual(["cellar0000000000"]);
});
