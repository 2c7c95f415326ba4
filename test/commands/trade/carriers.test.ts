import fc from "fast-check";
import { expect, test } from "vitest";
import { createActor, seenBy, thing } from "../../support/gear.ts";
import { openScene, placeToken } from "../../support/scenes.ts";
import { runs } from "../../support/seed.ts";
import { cp, createShop, gp, sp } from "../../support/shops.ts";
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

test("the party is poorer by just the price, from coins that it may spend, and Undo gives that back", async () => {
  const { gm, ann, bob, buy } = await openParty(0);
  const shipped = await gm.game.packs.get("pack-and-pace.actors").getDocuments();
  const priceOf = (ware) => ware.getFlag("pack-and-pace", "price");
  const coppersOf = (items) =>
    Math.round(items.reduce((sum, { system }) => sum + system.value * system.quantity * 10, 0));
  const coins = () => [ann, bob].flatMap((actor) => actor.itemTypes.coin);
  const kept = () => coppersOf(coins().filter(({ system }) => system.keep));
  const stack = fc.tuple(fc.constantFrom(gp, sp, cp), fc.integer({ min: 1, max: 60 }), fc.boolean());
  const purses = fc.array(fc.array(stack, { maxLength: 3 }), { minLength: 2, maxLength: 2 });
  const holds = async (ruleset, ware, stacks) => {
    await gm.game.settings.set("pack-and-pace", "ruleset", ruleset);
    for (const [index, actor] of [ann, bob].entries()) {
      await actor.deleteEmbeddedDocuments("Item", [...actor.items.keys()]);
      const made = stacks[index].map(([coin, quantity, keep]) => coin(quantity, { keep }));
      await actor.createEmbeddedDocuments("Item", made);
    }
    const [before, saved, price] = [coppersOf(coins()), kept(), priceOf(ware) * 10];
    const { ok, reason } = await buy(ware.name);
    if (reason !== "nobodyCanDraw") expect(ok).toBe(before - saved >= price);
    expect([coppersOf(coins()), kept(), gm.game.actors.size]).toEqual([before - ok * price, saved, 2 + ok]);
    if (ok) await fromCard(gm).undoInventory();
    expect([coppersOf(coins()), gm.game.actors.size]).toEqual([before, 2]);
  };
  const fromCard = ({ game, fromUuidSync }) =>
    fromUuidSync(game.messages.contents.at(-1).getFlag("pack-and-pace", "card").uuid);
  const rulesets = fc.constantFrom("combined", "hex", "barsoom");
  const wares = fc.constantFrom(...shipped.filter(priceOf));
  await fc.assert(fc.asyncProperty(rulesets, wares, purses, holds), { numRuns: runs(10, 200) });
});

test("a hidden member neither pays nor draws", async () => {
  const { world, gm, ann, bob, buy } = await openParty();
  const spy = await createActor(world, "Spy", [sp(900)], { system: { abilities: { strength: 18 } } });
  await placeToken(await openScene(world), spy, [1, 1], { hidden: true });
  await gm.game.system.api.setPartyMembers([ann, bob, spy]);
  expect((await buy("Handcart")).ok).toBe(true);
  expect(spy.purse).toBe(900);
  expect(gm.game.messages.contents.at(-1).content).not.toMatch(/Spy|someone/i);
});

test("a second mule has a name of its own, and Undo leaves no token of it, linked or not", async () => {
  const { world, gm, ann, buy, members } = await openParty();
  for (const name of ["Pack mule", "Pack mule"]) await buy(name);
  expect(members()).toEqual(["Ann", "Bob", "Pack mule", "Pack mule 2"]);
  const [scene, mule] = [await openScene(world), gm.game.actors.getName("Pack mule 2")];
  await placeToken(scene, mule, [1, 1]);
  const { actor } = await placeToken(scene, mule, [2, 1], { actorLink: false });
  const [rope] = await actor.createEmbeddedDocuments("Item", [thing("Rope")]);
  expect((await ann.undoInventory()).reason).toBe("unloadFirst");
  await rope.delete();
  expect([(await ann.undoInventory()).ok, scene.tokens.size]).toEqual([true, 0]);
});
