import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { contentsOf, countOf, createActor, seenBy, stored } from "../support/gear.ts";
import { gold } from "../support/holders.ts";
import { openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

/**
 * Saved by format 1. Ann took 4 silver and the pannier from the mule's token, and 3 of 4 gems and the crown from the
 * chest's. Then she gave the sidebar's mule 500 silver, a sack with a rope, and a map for its pannier.
 */
const saved = readFileSync(new URL("../fixtures/format-1-mule.json", import.meta.url), "utf8");

const stacksOf = ({ items }) => items.map(({ name, system }) => `${name} ×${system.quantity}`).sort();
const holdings = ({ game }) => game.actors.map((actor) => [actor.name, ...stacksOf(actor)]).sort();
const named = ({ game }, name) => game.actors.getName(name);

test("what only a sidebar actor had is kept in a stash, and the GM is told", async () => {
  const world = await openWorld({ saved });
  const { gm } = world;
  expect(stacksOf(named(gm, "Mule"))).toEqual(["Map ×1", "Oats ×1", "Rope ×1", "Sack ×1", "Silver ×6"]);
  expect(contentsOf(named(gm, "Left over from Mule"))).toEqual([
    "stored: Oats ×1",
    "stored: Pannier ×1",
    "stored: Silver ×504",
  ]);
  expect(gm.game.messages.filter(({ content }) => content.includes("Left over from Mule"))).toMatchObject([
    { whisper: [gm.game.user.id] },
  ]);
  expect((await openWorld({ saved: world.save() })).writes).toEqual([]);
});

test("players cannot reach the stash, so a half-looted chest doubles nothing for them", async () => {
  const world = await openWorld({ saved });
  const player = await world.join("player1");
  const [ann, chest, stash] = ["Ann", "Chest", "Left over from Chest"].map((name) => named(player, name));
  expect([stash.permission, named(player, "Left over from Mule").permission]).toEqual([0, 0]);
  expect((await ann.takeAll(stash)).reason).toBe("stashClosed");
  await ann.takeAll(chest);
  await world.settled();
  expect([countOf(ann, "Gem"), countOf(ann, "Crown")]).toEqual([4, 1]);
});

test("an upgrade that breaks off at any write ends the same when it is repeated", async () => {
  const world = await openWorld({ saved, gm: false });
  const cuts = new Set<string>();
  world.setFault(() => void cuts.add(world.save()));
  const gm = await world.join("gm");
  await vi.waitFor(() => expect(gm.game.settings.get("pack-and-pace", "format")).toBe(3), 30_000);
  expect(cuts.size).toBeGreaterThan(8);
  for (const cut of cuts) expect(holdings((await openWorld({ saved: cut })).gm)).toEqual(holdings(gm));
});

test.each([
  ["by hand", ({ token }) => token.update({ actorLink: true })],
  [
    "by giving it to a player",
    ({ mule, player }) => mule.update({ ownership: { [player.game.user.id]: 3 } }),
  ],
])("what the GM added to a sidebar actor is kept when it is linked %s", async (_, link) => {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const mule = await createActor(world, "Mule", [gold(10)], { type: "creature" });
  const token = await placeToken(await openScene(world), mule, [1, 1], { actorLink: false });
  await token.actor.items.getName("Gold").setQuantity(12);
  await mule.addItems(stored([gold(500)]));
  await link({ token, mule, player });
  await vi.waitFor(() => expect(token.actorLink).toBe(true), 30_000);
  const stash = named(world.gm, "Left over from Mule");
  expect([mule.purse, stash.purse, seenBy(player, stash).permission]).toEqual([12, 498, 0]);
});
