import { expect, test } from "vitest";
import { createCombat, openScene, placeToken } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

test("foes of one name are numbered as the tracker shows them, so no number tells of the hidden", async () => {
  const world = await openWorld({ players: 1 });
  const scene = await openScene(world);
  const orc = await world.gm.Actor.create({ name: "Orc", type: "creature" });
  const cast = [
    { hidden: true },
    { hidden: true, name: "Orc 7" },
    {},
    { name: "Ugluk" },
    { hidden: true },
    {},
  ];
  const tokens = [];
  for (const data of cast)
    tokens.push(await placeToken(scene, orc, [tokens.length, 0], { actorLink: false, ...data }));
  // The last one waits round a corner, and is not in the combat.
  const combat = await createCombat(world, tokens.slice(0, -1));
  async function trackerAfter(work) {
    await work;
    await world.settled();
    const { turns } = world.players[0].game.combats.get(combat.id);
    return turns.filter(({ visible }) => visible).map(({ name }) => name);
  }

  expect(await trackerAfter(combat.startCombat())).toEqual(["Orc", "Ugluk"]);
  expect(await trackerAfter(tokens[4].update({ hidden: false }))).toEqual(["Orc 1", "Ugluk", "Orc 2"]);
  expect(await trackerAfter(tokens[0].update({ hidden: false }))).toEqual([
    "Orc 3",
    "Orc 1",
    "Ugluk",
    "Orc 2",
  ]);
  expect(await trackerAfter(tokens[2].update({ name: "Snaga" }))).toEqual([
    "Orc 3",
    "Snaga",
    "Ugluk",
    "Orc 2",
  ]);
  expect([tokens[1].name, tokens[5].name, orc.name]).toEqual(["Orc 7", "Orc", "Orc"]);

  const pasted = await placeToken(scene, orc, [9, 9], { actorLink: false, name: "Orc 2" });
  const row = { tokenId: pasted.id, sceneId: scene.id, actorId: orc.id, initiative: 1 };
  expect((await trackerAfter(combat.createEmbeddedDocuments("Combatant", [row]))).at(-1)).toBe("Orc 4");
  await pasted.actor.rollAbility("strength");
  expect(world.gm.game.messages.contents.at(-1).alias).toBe("Orc 4");
});

test("a number in an actor's own name stays, and a row that the GM has named counts for nothing", async () => {
  const world = await openWorld({ players: 1 });
  const scene = await openScene(world);
  const [robot, orc] = await world.gm.Actor.create(
    ["Robot 99", "Orc"].map((name) => ({ name, type: "creature" })),
  );
  const tokens = [];
  for (const actor of [robot, robot, orc, orc])
    tokens.push(await placeToken(scene, actor, [tokens.length, 0], { actorLink: false }));
  const combat = await createCombat(world, tokens);
  await combat.turns[2].update({ name: "Old beggar" });
  await combat.startCombat();
  await world.settled();
  expect(combat.turns.map(({ name }) => name)).toEqual(["Robot 99 1", "Robot 99 2", "Old beggar", "Orc"]);
});
