import { expect, test } from "vitest";
import { box, contentsOf, createActor, inside, seenBy, thing, VALA } from "../../support/gear.ts";
import { openWorld } from "../../support/world.ts";

const STRONG = { abilities: { strength: 18 }, size: 6 };

/** Vala is unencumbered up to 12.5 lb. */
async function share(gear, bramsGear = []) {
  const world = await openWorld({ players: 2 });
  const vala = await createActor(world, "Vala", gear, { system: VALA, owners: [world.players[0]] });
  const bram = await createActor(world, "Bram", bramsGear, { system: STRONG, owners: [world.players[1]] });
  const { api } = world.gm.game.system;
  expect(await api.shareLoad([vala, bram])).toMatchObject({ ok: true });
  await world.settled();
  return { world, api, vala, bram };
}

test("what is shared stays apart from the carrier's own, and its owner's player can call it home", async () => {
  const stones = (quantity) => thing("Stone", { mass: 5, quantity });
  const { world, vala, bram } = await share([stones(4)], [stones(1)]);
  const lent = bram.items.map(({ system }) => [system.quantity, system.ownerUuid]);
  expect(lent).toEqual([
    [1, null],
    [expect.any(Number), vala.uuid],
  ]);
  const [player] = world.players;
  expect(player.game.messages.contents.at(-1).content).toMatch(/Vala gave \d × Stone to Bram/);
  const { returnToOwners } = player.game.system.api;
  expect(await returnToOwners([seenBy(player, vala)])).toMatchObject({ ok: true });
  await world.settled();
  expect([vala, bram].map(contentsOf)).toEqual([["back: Stone ×4"], ["back: Stone ×1"]]);
  expect(vala.items.contents[0].system.ownerUuid).toBe(null);
  expect(await returnToOwners([seenBy(player, vala)])).toMatchObject({ reason: "nothingLent" });
});

test("a lent pack comes home by way of a third carrier, without what the carrier put in it", async () => {
  const gear = [box("Pack", { mass: 14 }), thing("Rope", inside("Pack"))];
  const { world, api, vala, bram } = await share(gear);
  const mule = await createActor(world, "Mule", [thing("Oats")], { system: STRONG });
  await bram.items.getName("Pack").giveTo(mule);
  await mule.items.getName("Oats").moveTo(mule.items.getName("Pack"));
  expect(await api.returnToOwners([vala])).toMatchObject({ ok: true });
  expect([vala, mule].map(contentsOf)).toEqual([
    ["back: Pack > Rope ×1", "back: Pack ×1"],
    ["back: Oats ×1"],
  ]);
  expect(await vala.undoInventory()).toMatchObject({ ok: true });
  expect(mule.items.getName("Rope").system.ownerUuid).toBe(vala.uuid);
});

test("a gift, a haul and what goes into a stash have no other owner", async () => {
  const { world, api, vala, bram } = await share([thing("Anvil", { mass: 14 }), thing("Hat")]);
  const chest = await createActor(world, "Chest", [thing("Gem", { value: 9, mass: 1 })], { type: "stash" });
  await vala.items.getName("Hat").giveTo(bram);
  await api.shareLoad([vala, bram], { hoard: chest });
  await bram.items.getName("Anvil").giveTo(chest);
  const owners = [vala, bram, chest].flatMap(({ items }) => items.map(({ system }) => system.ownerUuid));
  expect(owners).toEqual([null, null, null]);
});

test("belt items stay where other things will do, even if that takes more transfers", async () => {
  const onBack = ["Pot", "Pan", "Rug"].map((name) => thing(name, { mass: 3 }));
  const { bram } = await share([thing("Axe", { mass: 9, place: "belt" }, "weapon"), ...onBack]);
  expect(bram.items.map(({ type }) => type)).toEqual(["gear", "gear"]);
});

test("a belt item that must move goes alone", async () => {
  const onBelt = [thing("Maul", { mass: 14, place: "belt" }), thing("Axe", { mass: 9, place: "belt" })];
  const { vala } = await share([...onBelt, ...["Pot", "Pan", "Rug"].map((name) => thing(name, { mass: 3 }))]);
  expect(contentsOf(vala).filter((line) => line.startsWith("belt"))).toEqual(["belt: Axe ×1"]);
});
