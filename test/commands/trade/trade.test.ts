import { expect, test } from "vitest";
import {
  box,
  contentsOf,
  countOf,
  createActor,
  inside,
  lastMessage,
  seenBy,
  thing,
} from "../../support/gear.ts";
import { coin, cp, gp, line, openShop, sp } from "../../support/shops.ts";

const TORCHES = thing("Torch", { value: 0.1, mass: 1, quantity: 10 });
const LANTERN = thing("Lantern", { value: 5, mass: 2 });
const PACKED = [
  box("Pack", { value: 4, mass: 2, capacity: 40 }),
  thing("Rope", { value: 3, mass: 1, quantity: 2, ...inside("Pack") }),
];

test.each([false, true])(
  "a pack of 4 with goods worth 6 costs 10, and arrives packed (endless: %s)",
  async (endless) => {
    const { world, own, buyer, shop, counter } = await openShop(PACKED, [gp(1)], { endless });
    expect((await own.trade(counter, { buy: [line(shop, "Pack")] })).ok).toBe(true);
    await world.settled();
    expect(contentsOf(buyer)).toEqual(["back: Pack > Rope ×2", "back: Pack ×1"]);
    expect(contentsOf(shop)).toEqual(
      endless ? ["stored: Pack > Rope ×2", "stored: Pack ×1"] : ["stored: Gold coin ×1"],
    );
  },
);

test("coins in a purse inside a pack pay, and the change goes back there", async () => {
  const carried = [box("Pack"), box("Purse", inside("Pack")), gp(1, inside("Purse"))];
  const { own, shop, counter } = await openShop([LANTERN, sp(9)], carried);
  await own.trade(counter, { buy: [line(shop, "Lantern")] });
  expect(contentsOf(own)).toContain("back: Pack > Purse > Silver coin ×5");
  expect([own.purse, shop.purse]).toEqual([5, 14]);
});

test("a shop with an empty till cannot change a gold coin, and says so", async () => {
  const { player, own, shop, counter } = await openShop([TORCHES], [gp(1)]);
  expect((await own.trade(counter, { buy: [line(shop, "Torch")] })).reason).toBe("tillHasNoChange");
  expect(lastMessage(player)).toMatch(/Store has no change in its till to settle 1 cp/);
  expect([contentsOf(own), countOf(shop, "Torch")]).toEqual([["back: Gold coin ×1"], 10]);
});

test("a buyer adds small coins where only that lets the till give change", async () => {
  const { own, shop, counter } = await openShop([thing("Mug", { value: 1.1 }), sp(9)], [gp(1), cp(1)]);
  await own.trade(counter, { buy: [line(shop, "Mug")] });
  expect(contentsOf(own)).toEqual(["back: Mug ×1", "back: Silver coin ×9"]);
});

test("change is never a charmed coin, a kept one or one that is no denomination", async () => {
  const charmed = { ...coin("Lucky penny", 1, 9), effects: [{ name: "Luck" }] };
  const till = [LANTERN, charmed, sp(9, { keep: true }), coin("Crown", 5, 1)];
  const { own, shop, counter } = await openShop(till, [gp(1)]);
  expect((await own.trade(counter, { buy: [line(shop, "Lantern")] })).reason).toBe("tillHasNoChange");
});

test("of two players who buy the one lantern at once, one has it and the other keeps their money", async () => {
  const { world, own, shop, counter } = await openShop([LANTERN], [sp(5)], {}, { players: 2 });
  const rival = world.players[1];
  const other = seenBy(rival, await createActor(world, "Bob", [sp(5)], { owners: [rival] }));
  const cart = { buy: [line(shop, "Lantern")] };
  await Promise.all([own.trade(counter, cart), other.trade(seenBy(rival, shop), cart)]);
  await world.settled();
  expect([own, other].map(contentsOf)).toContainEqual(["back: Lantern ×1"]);
  expect([own, other].map(contentsOf)).toContainEqual(["back: Silver coin ×5"]);
  expect(contentsOf(shop)).toEqual(["stored: Silver coin ×5"]);
});

test("the balance is rounded once, in the shop's favor; coins count at face value, and used things by their share", async () => {
  const carried = [
    TORCHES,
    box("Purse", { value: 1 }),
    sp(4, inside("Purse")),
    thing("Salve", { value: 6, uses: { value: 1, max: 3 } }),
    thing("Skin", { value: 2, uses: { value: 0, max: 1, refillable: true } }),
    thing("Candle", { value: 8, light: { minutes: 60 }, burnt: 2700 }),
    thing("Pin", { value: 0.01, quantity: 20 }),
  ];
  const { own, shop, counter } = await openShop([thing("Nail", { value: 0.03 })], carried, { endless: true });
  const balance = (cart) => own.previewTrade(counter, cart).balance;
  const selling = (name, quantity?) => balance({ sell: [line(own, name, quantity)] });
  expect([
    selling("Torch", 3),
    selling("Purse"),
    selling("Salve"),
    selling("Skin"),
    selling("Candle"),
  ]).toEqual([-0.1, -4.5, -1, -1, -1]);
  expect(balance({ buy: [line(shop, "Nail")] })).toBe(0.1);
  expect(balance({ buy: [line(shop, "Nail", 5)], sell: [line(own, "Torch", 2), line(own, "Pin", 10)] })).toBe(
    0,
  );
  expect(balance({ sell: [line(own, "Purse"), line(own, "Silver coin", 4)] })).toBe(-4.5);
});

test("a shop refuses what its till cannot cover, while an endless one pays and keeps nothing", async () => {
  const { world, own, shop, counter } = await openShop([sp(2)], [LANTERN]);
  const cart = { sell: [line(own, "Lantern")] };
  expect((await own.trade(counter, cart)).reason).toBe("tillShort");
  await shop.update({ "system.shop.endless": true });
  await world.settled();
  await own.trade(counter, cart);
  expect([contentsOf(own), contentsOf(shop)]).toEqual([
    ["belt: Copper coin ×5", "belt: Silver coin ×2"],
    ["stored: Silver coin ×2"],
  ]);
});

test("a kept coin is spent only if it is put on the counter", async () => {
  const { own, shop, counter } = await openShop([LANTERN], [sp(5, { keep: true })]);
  const buy = [line(shop, "Lantern")];
  expect((await own.trade(counter, { buy })).reason).toBe("coinsKept");
  await own.trade(counter, { buy, sell: [line(own, "Silver coin", 5)] });
  expect(contentsOf(own)).toEqual(["back: Lantern ×1"]);
});

test("a preview writes nothing and gives the load afterward, with the weight of the change", async () => {
  const { world, own, shop, counter } = await openShop([TORCHES, ...PACKED], [gp(3)], { endless: true });
  const cart = { buy: [line(shop, "Torch", 3), line(shop, "Pack", 2)] };
  world.writes.length = 0;
  const preview = own.previewTrade(counter, cart);
  await world.settled();
  expect([preview.balance, preview.purse, preview.derived.load.mass, world.writes]).toEqual([
    20.3,
    9.7,
    11.16,
    [],
  ]);
  await own.trade(counter, cart);
  expect(own.system.derived.load.mass).toBe(11.16);
  expect(contentsOf(own).filter((each) => each.includes(">"))).toEqual([
    "back: Pack > Rope ×2",
    "back: Pack > Rope ×2",
    "back: Pack > Torch ×3",
  ]);
});

test("a bad cart is refused with its cause, and nothing changes", async () => {
  const stock = [TORCHES, thing("Anvil", { mass: 900 }), thing("Odd ring", { unidentified: true }), LANTERN];
  const { world, own, shop, counter } = await openShop(stock, [cp(20)]);
  const torch = line(shop, "Torch");
  const carts = {
    emptyCart: undefined,
    badOperation: { buy: "Torch" },
    itemMissing: { sell: [torch] },
    badQuantity: { buy: [{ ...torch, quantity: -1 }] },
    notEnough: {
      buy: [
        { ...torch, quantity: 6 },
        { ...torch, quantity: 6 },
      ],
    },
    overloaded: { buy: [line(shop, "Anvil")] },
    noPrice: { buy: [line(shop, "Unidentified gear")] },
    cannotPay: { buy: [torch, line(shop, "Lantern")] },
    priceChanged: { buy: [torch], balance: 0 },
    unknownPlace: { buy: [{ ...torch, destination: { place: "attic" } }] },
  };
  world.writes.length = 0;
  for (const [reason, cart] of Object.entries(carts))
    expect((await own.trade(counter, cart)).reason).toBe(reason);
  expect((await own.trade(undefined, { buy: [torch] })).reason).toBe("actorMissing");
  expect((await own.trade(own, { buy: [torch] })).reason).toBe("notAShop");
  expect(world.writes).toEqual([]);
});

test("a closed shop, another's figure and a figure in combat do not trade", async () => {
  const { world, player, own, buyer, shop, counter } = await openShop([TORCHES], [cp(9)]);
  const cart = { buy: [line(shop, "Torch")] };
  const stranger = seenBy(player, await createActor(world, "Bob", [cp(9)]));
  expect((await stranger.trade(counter, cart)).reason).toBe("notYours");
  const combat = await world.gm.Combat.create({ active: true, combatants: [{ actorId: buyer.id }] });
  await combat.startCombat();
  await world.settled();
  expect((await own.trade(counter, cart)).reason).toBe("tradeInCombat");
  expect((await buyer.trade(shop, cart, { waive: true })).ok).toBe(true);
  await shop.update({ "system.lootable": false });
  await world.settled();
  expect((await own.trade(counter, cart)).reason).toBe("stashClosed");
});

test("a player gets a shop's goods by no other route, and loses none of their own to it", async () => {
  const { world, player, own, shop, counter } = await openShop(
    [TORCHES, sp(10), ...PACKED],
    [LANTERN, sp(2)],
  );
  const { api } = player.game.system;
  const torch = counter.items.getName("Torch");
  const routes = [
    () => counter.giveItems([torch.id], own),
    () => torch.giveTo(own),
    () => own.takeAll(counter),
    () => own.addItems([torch]),
    () => counter.shareCoins([own]),
    () => counter.pay(1, { to: own }),
    () => api.shareLoad([own], { hoard: counter }),
    () => api.changeInventory([{ kind: "move", holder: shop.uuid, to: own.uuid, itemIds: [torch.id] }]),
    () => api.changeInventory([{ kind: "giveBack", holder: shop.uuid, to: own.uuid }]),
    () => own.items.getName("Lantern").giveTo(counter),
    () => own.shareCoins([counter]),
  ];
  world.writes.length = 0;
  for (const route of routes) expect((await route()).reason, String(route)).toBe("onlyByTrade");
  expect(world.writes).toEqual([]);
});

test.each([false, true])(
  "the receipt reaches buyer and GM, and only the GM can undo (endless: %s)",
  async (endless) => {
    const { world, player, own, buyer, shop, counter } = await openShop(
      [TORCHES, cp(9)],
      [sp(1)],
      { endless },
      { players: 2 },
    );
    const before = [buyer, shop].map(contentsOf);
    await own.trade(counter, { buy: [line(shop, "Torch", 3)] });
    await world.settled();
    const [receipt, ...others] = world.gm.game.messages.contents;
    expect([new Set(receipt.whisper), others]).toEqual([
      new Set([world.gm.game.user.id, player.game.user.id]),
      [],
    ]);
    expect(receipt.content.replace(/<[^>]*>/g, "")).toMatch(
      /Receipt from Store\s+Bought\s+3 × Torch 3 cp\s+Paid 3 cp/,
    );
    expect([own.canUndoInventory(), (await own.undoInventory()).reason]).toEqual([false, "tradeUndoneByGm"]);
    expect((await buyer.undoInventory()).ok).toBe(true);
    expect([buyer, shop].map(contentsOf)).toEqual(before);
    expect(receipt.flags["pack-and-pace"].card.undone).toBe(true);
  },
);

test("what a player put in a stash cannot be fetched back by Undo once that is a shop", async () => {
  const { world, own, shop, counter } = await openShop([], [LANTERN], null);
  await own.items.getName("Lantern").giveTo(counter);
  await shop.update({ "system.shop": { sellsAt: 1, buysAt: 0.5, endless: false } });
  await world.settled();
  expect((await own.undoInventory()).reason).toBe("tradeUndoneByGm");
});

test.each([false, true])("a trade's writes do not grow with its lines (endless: %s)", async (endless) => {
  const things = (prefix) =>
    Array.from({ length: 40 }, (_, index) => thing(`${prefix} ${index}.`, { value: 1 })).map(
      (item, index) => ({ ...item, _id: `${prefix}${index}z` }),
    );
  const counts = [];
  for (const size of [2, 40]) {
    const { world, own, shop, counter } = await openShop(
      [...things("Ware"), sp(50)],
      [...things("Loot"), gp(9)],
      { endless },
    );
    const linesOf = (actor) => actor.itemTypes.gear.slice(0, size).map(({ id }) => ({ itemId: id }));
    world.requests = 0;
    expect((await own.trade(counter, { buy: linesOf(shop), sell: linesOf(own) })).ok).toBe(true);
    await world.settled();
    counts.push(world.requests);
  }
  expect(counts).toEqual([1, 1]);
});

test("a player pays another figure with their own coins, or breaks one", async () => {
  const { world, player, own } = await openShop([], [gp(2), sp(1)]);
  const bob = await createActor(world, "Bob", [box("Purse"), cp(1, inside("Purse"))]);
  await own.pay(11, { to: seenBy(player, bob) });
  await own.pay(2.5, { to: seenBy(player, bob) });
  await world.settled();
  expect([own.purse, bob.purse]).toEqual([7.5, 13.6]);
  expect(contentsOf(bob).filter((each) => !each.includes("Purse >"))).toEqual(["back: Purse ×1"]);
  expect((await own.pay(1, { to: own })).reason).toBe("payToSelf");
  expect((await own.pay(8, { to: seenBy(player, bob) })).reason).toBe("cannotPay");
});

test("a burning torch is not bought at the price that it had when it was lit", async () => {
  const { own, counter } = await openShop([], [thing("Torch", { value: 2, light: { minutes: 60 } })], {
    endless: true,
  });
  await own.items.getName("Torch").light();
  expect((await own.trade(counter, { sell: [line(own, "Torch")] })).reason).toBe("stillBurning");
});
