import { expect, test } from "vitest";
import { box, createActor, inside, seenBy, stored, thing } from "../../support/gear.ts";
import { gold } from "../../support/holders.ts";
import { openScene, placeToken } from "../../support/scenes.ts";
import { createShop, line } from "../../support/shops.ts";
import { openWorld } from "../../support/world.ts";

async function openTable() {
  const world = await openWorld({ players: 3 });
  const gear = [box("Pack"), thing("Rope", inside("Pack")), thing("Torch", { quantity: 3 }), gold(50)];
  const vala = await createActor(world, "Vala", gear, { owners: [world.players[0]] });
  const bram = await createActor(world, "Bram", [], { owners: [world.players[1]] });
  /** The new lines that each of the three players and the GM can read. */
  async function lines() {
    await world.settled();
    const read = [...world.players, world.gm].map(({ game }) =>
      game.messages.filter(({ visible }) => visible).map(({ content }) => content.replace(/<[^>]*>/g, "")),
    );
    await world.gm.ChatMessage.deleteDocuments(world.gm.game.messages.map(({ id }) => id));
    return read;
  }
  return { world, vala, bram, own: seenBy(world.players[0], vala), lines };
}

test("a gift, and its undoing, is one line for both owners and the GM", async () => {
  const { world, own, bram, lines } = await openTable();
  const ids = ["Pack", "Torch"].map((name) => own.items.getName(name).id);
  await own.giveItems(ids, seenBy(world.players[0], bram));
  const gave = ["Vala gave Pack and 3 × Torch to Bram."];
  expect(await lines()).toEqual([gave, gave, [], gave]);
  await own.undoInventory();
  expect((await lines())[1]).toEqual(["The last exchange between Vala and Bram was undone."]);
});

test("paying and sharing coins are told, and a move within a figure or a refusal is not", async () => {
  const { world, own, vala, bram, lines } = await openTable();
  await own.items.getName("Torch").moveTo("belt");
  await own.pay(999);
  await own.pay(5);
  expect(await lines()).toEqual([["Vala paid 5 sp."], [], [], ["Vala paid 5 sp."]]);
  const chest = await createActor(world, "Chest", [gold(10)], { type: "stash", system: { lootable: true } });
  await chest.shareCoins([vala, bram]);
  expect((await lines())[1]).toEqual(["Vala took 5 × Gold from Chest. Bram took 5 × Gold from Chest."]);
});

test("an owner is told when their carrier sells or stashes what it was lent, and only once if it comes home", async () => {
  const { world, vala, bram, lines } = await openTable();
  const lent = thing("Peg", { quantity: 6, value: 2, ownerUuid: vala.uuid });
  await bram.createEmbeddedDocuments("Item", stored([lent]));
  const pegs = bram.items.getName("Peg");
  await bram.trade(await createShop(world, [], { endless: true }), { sell: [line(bram, "Peg", 2)] });
  expect((await lines())[0]).toEqual(["Bram no longer carries 2 × Peg for Vala."]);
  await pegs.giveTo(await createActor(world, "Chest", [], { type: "stash" }), { quantity: 1 });
  expect((await lines())[0]).toEqual(["Bram no longer carries Peg for Vala."]);
  await pegs.giveTo(vala);
  expect((await lines())[0]).toEqual(["Bram gave 3 × Peg to Vala."]);
});

test("a line names no hidden or disguised figure, and the GM's own arrangements get none", async () => {
  const { world, vala, lines } = await openTable();
  const scene = await openScene(world);
  const [spy, ghost] = [await createActor(world, "Spy"), await createActor(world, "Ghost")];
  await placeToken(scene, spy, [1, 1], { name: "Beggar" });
  await placeToken(scene, ghost, [2, 2], { hidden: true });
  await vala.items.getName("Torch").giveTo(spy);
  await vala.items.getName("Pack").giveTo(ghost);
  await spy.items.getName("Torch").giveTo(ghost);
  const told = ["Vala gave 3 × Torch to Beggar.", "Vala gave Pack to Someone."];
  expect(await lines()).toEqual([told, [], [], told]);
});

test("a name stays text", async () => {
  const { world, vala, bram } = await openTable();
  await vala.items.getName("Torch").update({ name: "<b>[[1d6]]</b>" });
  await vala.items.getName("<b>[[1d6]]</b>").giveTo(bram);
  expect(world.gm.game.messages.contents[0].content).not.toMatch(/<b>|\[\[/);
});
