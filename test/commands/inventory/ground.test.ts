import { expect, test } from "vitest";
import { box, contentsOf, createActor, inside, seenBy, thing } from "../../support/gear.ts";
import { at, GRIDS, openScene, placeToken } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

const PACK = [box("Pack", { mass: 2 }), thing("Rope", { mass: 10, ...inside("Pack") })];

test.each(Object.keys(GRIDS))(
  "on a %s scene, a dropped pack is in reach only from beside it",
  async (grid) => {
    const world = await openWorld();
    const scene = await openScene(world, GRIDS[grid]);
    const actor = await createActor(world, "Vala", PACK);
    const token = await placeToken(scene, actor, [4, 4]);
    await actor.dropPack();
    expect(actor.items.getName("Pack").system.ground.sceneId).toBe(scene.id);
    for (const cell of [
      [4, 6],
      [6, 4],
    ]) {
      await token.update(at(scene, cell));
      expect([
        (await actor.pickUp()).reason,
        (await actor.items.getName("Rope").moveTo("back")).reason,
      ]).toEqual(["notBeside", "notBeside"]);
    }
    await token.update(at(scene, [5, 4]));
    await actor.pickUp();
    expect(actor.items.getName("Pack").system).toMatchObject({ place: "back", ground: null });
  },
);

test("anyone beside a pile can take it, and nobody else", async () => {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const scene = await openScene(world);
  const owner = await createActor(world, "Owner", PACK);
  const thief = await createActor(world, "Thief", [], { owners: [player] });
  await placeToken(scene, owner, [4, 4]);
  await owner.dropPack();
  await world.settled();
  const steal = () => seenBy(player, owner).items.getName("Pack").giveTo(seenBy(player, thief));
  expect((await steal()).reason).toBe("notYours");
  const token = await placeToken(scene, thief, [4, 6]);
  expect((await steal()).reason).toBe("notYours");
  await token.update(at(scene, [5, 5]));
  await steal();
  expect([contentsOf(owner), contentsOf(thief)]).toEqual([[], ["back: Pack > Rope ×1", "back: Pack ×1"]]);
});

test.each([true, false])(
  "a pile becomes a stash when its token is deleted (linked: %s)",
  async (actorLink) => {
    const world = await openWorld();
    const scene = await openScene(world);
    const token = await placeToken(scene, await createActor(world, "Vala", PACK), [4, 4], { actorLink });
    await token.actor.dropPack();
    await token.delete();
    await world.settled();
    const [pile] = scene.tokens;
    expect(pile).toMatchObject({ name: "Dropped by Vala", x: 400, y: 400 });
    expect([pile.actor.system.lootable, contentsOf(pile.actor)]).toEqual([
      true,
      ["stored: Pack > Rope ×1", "stored: Pack ×1"],
    ]);
    expect(world.gm.game.actors.getName("Vala").items.size).toBe(actorLink ? 0 : 2);
  },
);

test("a rider's body and load count toward the mount's, on every client and after a reload", async () => {
  const world = await openWorld({ players: 1 });
  const horse = await createActor(world, "Horse", [thing("Saddle", { mass: 20 })], {
    type: "creature",
    system: { carryMultiplier: 6 },
  });
  const rider = await createActor(world, "Rider", PACK, { system: { bodyMass: 130 } });
  const loads = async () => {
    await world.settled();
    return [world.gm, ...world.players].map((client) => seenBy(client, horse).system.derived.load.mass);
  };
  await rider.ride(horse);
  expect(await loads()).toEqual([162, 162]);
  expect(horse.system.derived.load).toMatchObject({ allowance: 294, state: "encumbered" });
  expect([(await horse.ride(horse)).reason, (await horse.ride(rider)).reason]).toEqual([
    "notAMount",
    "notAMount",
  ]);
  await rider.dropPack();
  world.players[0] = await world.players[0].reload();
  expect(await loads()).toEqual([150, 150]);
  await rider.delete();
  expect(await loads()).toEqual([20, 20]);
});
