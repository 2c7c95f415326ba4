import { expect, test } from "vitest";
import { box, createActor, inside, seenBy, stored, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const SECRET = `<section class="secret" id="secret-1"><section><p>Marked</p></section><p>Marked too</p></section>`;
const GEAR = [
  box("Strongbox", { closure: "slow", locked: true, mass: 1 }),
  box("Marked pouch", inside("Strongbox")),
  thing("Marked coin", { value: 7331, mass: 60, ...inside("Marked pouch") }, "coin"),
  {
    ...thing("Ring", {
      description: `<p>Plain</p>${SECRET}<section class="secret revealed">Told</section><p>band</p>`,
    }),
    effects: [{ name: "Glow", description: SECRET }],
  },
];
const MARKS = /Marked|7331/;

async function open() {
  const world = await openWorld({ players: 1 });
  const data = { type: "stash", system: { lootable: true }, ownership: { default: 2 } };
  const chest = await createActor(world, "Chest", GEAR, data);
  const [player] = world.players;
  const own = seenBy(player, await createActor(world, "Vala", [], { owners: [player] }));
  return { world, player, chest, seen: seenBy(player, chest), own };
}

test("an export shows an observer nothing locked away and no secret section, and an owner all", async () => {
  const { world, player, chest, seen } = await open();
  await world.gm.Item.createDocuments(
    stored(GEAR).map((item) => ({ ...item, ownership: { default: 2 } })),
    { keepId: true },
  );
  await world.settled();
  for (const csv of [seen.exportGear(), player.game.system.api.exportGear()]) {
    expect(csv).toMatch(/Strongbox[^]*Plain.*Told.*band/);
    expect(csv).not.toMatch(MARKS);
  }
  for (const csv of [chest.exportGear(), world.gm.game.system.api.exportGear()])
    expect(csv).toMatch(/Marked coin[^]*Marked too/);
});

test("an observer learns nothing from the purse, a file or a copy", async () => {
  const { player, seen, own } = await open();
  seen.items.getName("Strongbox").exportToJSON();
  await own.addItems([seen.items.getName("Strongbox"), seen.items.getName("Ring")]);
  expect(own.items.map(({ name }) => name)).toEqual(["Strongbox", "Ring"]);
  expect(JSON.stringify([seen.purse, player.game.savedFiles, own.toObject(), own.explain()])).not.toMatch(
    MARKS,
  );
});

test("a plan to share a hoard neither names nor values what is locked away", async () => {
  const { world, player, chest, seen, own } = await open();
  // Vala can carry the anvil or the strongbox, so her choice would tell which is worth more.
  await chest.addItems([{ name: "Anvil", type: "gear", system: { mass: 60, value: 5 } }]);
  await world.settled();
  const proposal = await player.game.system.api.proposeSharing([own], { hoard: seen });
  await chest.items.getName("Marked coin").update({ "system.value": 0 });
  await world.settled();
  expect(proposal.ok).toBe(true);
  expect(await player.game.system.api.proposeSharing([own], { hoard: seen })).toEqual(proposal);
  expect(JSON.stringify(proposal)).not.toMatch(MARKS);
});
