import { expect, test } from "vitest";
import { openWorld } from "../support/world.ts";

test("a world's compendium can be written to, reaches every client and is stored", async () => {
  const world = await openWorld({ players: 1 });
  const { foundry, Actor } = world.gm;
  const pack = await foundry.documents.collections.CompendiumCollection.createCompendium({
    label: "Old Foes",
    type: "Actor",
  });
  const items = [{ name: "Club", type: "weapon" }];
  const ogre = await Actor.create({ name: "Ogre", type: "creature", items }, { pack: pack.collection });
  expect(ogre.uuid).toBe(`Compendium.world.old-foes.Actor.${ogre.id}`);
  await ogre.update({ name: "Old ogre" });
  await ogre.items.getName("Club").update({ "system.mass": 9 });
  await ogre.createEmbeddedDocuments("Item", [{ name: "Sack", type: "gear" }]);
  await pack.configure({ locked: true });
  await expect(ogre.update({ name: "New ogre" })).rejects.toThrow(/locked/);
  await world.settled();

  for (const { game } of [world.gm, world.players[0], (await openWorld({ saved: world.save() })).gm]) {
    const seen = game.packs.get("world.old-foes");
    expect([seen.locked, seen.metadata.packageType, game.actors.size]).toEqual([true, "world", 0]);
    expect(seen.index.get(ogre.id).name).toBe("Old ogre");
    const [stored] = await seen.getDocuments();
    expect(stored.items.map(({ name, system }) => [name, system.mass])).toEqual([
      ["Club", 9],
      ["Sack", 0],
    ]);
  }
  await pack.configure({ locked: false });
  await ogre.delete();
  expect([pack.index.size, await pack.getDocuments()]).toEqual([0, []]);
});
