import { expect, test } from "vitest";
import { createActor, seenBy, thing } from "../../support/gear.ts";
import { openScene, placeToken } from "../../support/scenes.ts";
import { createShop, sp } from "../../support/shops.ts";
import { openWorld } from "../../support/world.ts";

async function openParty(players = 1) {
  const world = await openWorld({ players });
  const { gm, players: owners } = world;
  const ann = await createActor(world, "Ann", [sp(100)], { owners });
  const bob = await createActor(world, "Bob", [sp(45)], { owners });
  const buy = (name, client = gm) => client.game.system.api.buyCarrier(name);
  const members = () => gm.game.system.api.partyMembers().map(({ name }) => name);
  return { world, gm, player: owners[0], ann, bob, buy, members };
}

test.each([0, 1])(
  "with %i players, a beast is paid for and joins in one write, which one Undo takes back",
  async (players) => {
    const { world, gm, ann, bob, buy, members } = await openParty(players);
    world.requests = 0;
    expect((await buy("Riding horse")).ok).toBe(true);
    expect([world.requests, ann.purse, bob.purse, members()]).toEqual([
      1,
      0,
      25,
      ["Ann", "Bob", "Riding horse"],
    ]);
    const horse = gm.game.actors.getName("Riding horse");
    expect([horse.items.size, horse.hasPlayerOwner]).toEqual([0, players > 0]);
    const [rope] = await horse.createEmbeddedDocuments("Item", [thing("Rope")]);
    expect((await ann.undoInventory()).reason).toBe("unloadFirst");
    await rope.delete();
    expect((await ann.undoInventory()).ok).toBe(true);
    expect([gm.game.actors.size, ann.purse, bob.purse, members()]).toEqual([2, 100, 45, ["Ann", "Bob"]]);
  },
);

test("a cart is hitched to the strongest, and what cannot be had is refused", async () => {
  const { world, gm, player, ann, buy } = await openParty();
  const refused = [await buy("Wagon"), await buy("Wolf"), await buy("Pack mule", player)];
  expect(refused.map(({ reason }) => reason)).toEqual(["nobodyCanDraw", "notForSale", "gmOnly"]);
  for (const name of ["Pack mule", "Handcart"]) await buy(name);
  await world.settled();
  expect(gm.game.actors.getName("Pack mule").system.derived.load.mass).toBe(15);
  expect((await buy("Riding horse")).reason).toBe("partyCannotPay");
  expect((await seenBy(player, ann).undoInventory()).reason).toBe("tradeUndoneByGm");
});

test("provisions for a drawn cart can be bought wherever the payers' tokens are", async () => {
  const { world, gm, player, ann, bob, buy } = await openParty();
  await buy("Handcart");
  const cart = gm.game.actors.getName("Handcart");
  const shop = await createShop(world, [thing("Ration", { mass: 3, value: 1, supply: "food" })], {
    endless: true,
  });
  const [road, town] = [await openScene(world), await openScene(world)];
  await placeToken(road, cart, [1, 1]);
  for (const actor of [ann, bob]) await placeToken(town, actor, [1, 1]);
  await world.settled();
  for (const client of [gm, player]) {
    const { api } = client.game.system;
    const members = [ann, bob].map((actor) => seenBy(client, actor));
    const days = client === gm ? 15 : 30;
    const { purchase } = await api.proposeProvisions({
      members,
      days,
      water: true,
      shop: seenBy(client, shop),
    });
    const before = cart.items.getName("Ration")?.system.quantity ?? 0;
    expect(await api.changeInventory(purchase.operations)).toMatchObject({ ok: true });
    await world.settled();
    expect(cart.items.getName("Ration").system.quantity).toBeGreaterThan(before);
  }
  expect((await seenBy(player, ann).pay(1, { to: seenBy(player, cart) })).reason).toBe("stashOutOfReach");
});

test("a large purchase travels just as its plan said, coins and all", async () => {
  const { world, gm, ann, bob, buy } = await openParty();
  const { api } = gm.game.system;
  await buy("Handcart");
  const goods = [
    thing("Ration", { mass: 1.5, value: 0.4, supply: "food" }),
    thing("Skin", { mass: 4, value: 0.7, supply: "water" }),
  ];
  const shop = await createShop(world, goods, { endless: true });
  const route = [{ km: 130 }, { km: 30, inn: true }, { km: 60, terrain: "rough", water: true }, { km: 150 }];
  const { days, km, obstacle, purchase } = await api.proposeProvisions({ members: [ann, bob], route, shop });
  expect([obstacle, (await api.changeInventory(purchase.operations)).ok]).toEqual([null, true]);
  const journey = await api.travel({ route });
  expect([journey.stop, journey.days.length, journey.km]).toEqual(["arrived", days, km]);
});
