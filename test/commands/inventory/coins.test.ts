import { expect, test } from "vitest";
import { contentsOf, createActor, idOf, lastMessage, seenBy, stored, thing } from "../../support/gear.ts";
import { openWorld } from "../../support/world.ts";

const coin = (name, value, system = {}) => thing(name, { value, mass: 0.01, ...system }, "coin");
const PENNY = { ...coin("Lucky penny", 1), effects: [{ name: "Luck" }] };
const STERLING = [
  { name: "Shilling", abbreviation: "s", value: 1, mass: 0.02 },
  { name: "Penny", abbreviation: "d", value: 1 / 12, mass: 0.01 },
];

async function open(items = []) {
  const world = await openWorld({ players: 1 });
  const actor = await createActor(world, "Vala", items, { owners: world.players });
  return { world, api: world.gm.game.system.api, own: seenBy(world.players[0], actor), actor };
}

test("change is plain coins: no copy of a lucky penny, a coin of the sidebar or one that the payer names", async () => {
  const { world, actor, own } = await open([coin("Gold coin", 10, { quantity: 2 }), PENNY]);
  await world.gm.Item.create({ name: "Cursed obol", type: "coin", system: { value: 4 } });
  await own.pay(2);
  expect(contentsOf(actor)).toEqual(["back: Gold coin ×1", "back: Lucky penny ×1", "back: Silver coin ×8"]);
  expect(actor.items.getName("Silver coin").effects.size).toBe(0);
  await world.players[0].game.system.api.changeInventory([
    { kind: "pay", holder: own.uuid, amount: 9.5, mint: [coin("Forgery", 0.1)] },
  ]);
  expect([actor.purse, actor.items.getName("Forgery")]).toEqual([9.5, undefined]);
});

test("the denominations are the compendium's coins, and change joins the stacks from there or from a gear list", async () => {
  const { world, api, actor } = await open();
  const shipped = await world.gm.game.packs.get("pack-and-pace.gear").getDocuments({ type: "coin" });
  expect(api.activeDenominations().map(({ abbreviation, value }) => [abbreviation, value])).toEqual([
    ["cp", 0.1],
    ["sp", 1],
    ["gp", 10],
  ]);
  await actor.addItems([...shipped, ...stored([coin("Ingot", 100)])]);
  await actor.pay(0.3, { itemIds: [actor.items.getName("Ingot").id] });
  expect(contentsOf(actor)).toEqual(["belt: Copper coin ×8", "belt: Gold coin ×10", "belt: Silver coin ×10"]);

  const other = await createActor(world, "Bob", [coin("Gold coin", 10), coin("Silver coin", 1)]);
  await other.pay(2);
  expect(contentsOf(other)).toEqual(["back: Silver coin ×9"]);
});

test("an owner who shares too keeps a share and the odd coins, while the macro deals out the whole purse", async () => {
  const { world, api, actor } = await open([coin("Silver coin", 1, { quantity: 100 })]);
  const others = [await createActor(world, "Bob"), await createActor(world, "Cat")];
  const purses = () => [actor, ...others].map(({ purse }) => purse);
  const among = others.map(({ uuid }) => uuid);
  await api.changeInventory([{ kind: "shareCoins", holder: actor.uuid, among, keepsShare: true }]);
  expect(purses()).toEqual([34, 33, 33]);
  expect(lastMessage(world.gm)).toBe("Coins worth 1 sp did not divide evenly and stay with Vala.");
  await actor.shareCoins(others);
  expect(purses()).toEqual([0, 50, 50]);
});

test("among coins of one value, the denomination's go first", async () => {
  const { actor } = await open([PENNY, coin("Silver coin", 1)]);
  await actor.pay(1);
  expect(contentsOf(actor)).toEqual(["back: Lucky penny ×1"]);
});

test("a kept coin is spent only when picked, and change does not join it", async () => {
  const { world, actor, own } = await open([
    coin("Silver coin", 1, { keep: true, quantity: 2 }),
    coin("Gold coin", 10),
    thing("Rope"),
  ]);
  await own.pay(1);
  expect(lastMessage(world.players[0])).toBe("Got 9 sp in change.");
  expect(contentsOf(actor)).toEqual(["back: Rope ×1", "back: Silver coin ×2", "back: Silver coin ×9"]);
  expect((await own.pay(10)).reason).toBe("coinsKept");
  expect(lastMessage(world.players[0])).toMatch(/^Cannot pay 1 gp: .* not marked to keep are worth 9 sp\./);
  expect((await own.pay(1, { itemIds: [idOf("Rope")] })).reason).toBe("notSpendable");
  await own.pay(1, { itemIds: [idOf("Silver coin")] });
  await own.shareCoins([await createActor(world, "Bob")]);
  expect(actor.itemTypes.coin).toMatchObject([{ system: { keep: true, quantity: 1 } }]);
});

test("the GM's own denominations make exact sums and change", async () => {
  const { world, api, actor, own } = await open([coin("Shilling", 1, { mass: 0.02 })]);
  expect(await api.setDenominations(STERLING)).toEqual({ ok: true });
  await own.pay(1 / 12);
  expect(contentsOf(actor)).toEqual(["back: Penny ×11"]);
  expect((await own.pay(0.1)).reason).toBe("noChange");
  await actor.items.getName("Penny").setQuantity(1200);
  expect(actor.purse).toBe(100);
  await world.settled();
  expect(world.players[0].game.system.api.activeDenominations()).toEqual(STERLING.toReversed());
  await api.setDenominations(null);
  expect(api.activeDenominations()).toHaveLength(3);
});

test("a bad list is refused by its cause, and changes nothing", async () => {
  const { world, api } = await open();
  const [shilling, penny] = STERLING;
  for (const [list, message] of [
    ["gold", /a list of 1 to 20/],
    [[], /a list of 1 to 20/],
    [[shilling, { ...penny, value: 0 }], /Denomination 2 has no usable “value”/],
    [[{ ...penny, mass: NaN }], /“mass”/],
    [[null], /Denomination 1/],
    [[shilling, { ...penny, abbreviation: "S" }], /Penny has the same “abbreviation” as Shilling/],
  ]) {
    expect((await api.setDenominations(list)).ok).toBe(false);
    expect(lastMessage(world.gm)).toMatch(message);
  }
  expect((await world.players[0].game.system.api.setDenominations(STERLING)).reason).toBe(
    "denominationsByGm",
  );
  await world.gm.game.settings.set("pack-and-pace", "denominations", { list: [7] });
  expect(api.activeDenominations()).toHaveLength(3);
});

const shown = (data) => ({ ...data, ownership: { default: 2 } });
const SECRET = { description: `<section class="secret">Forged</section>` };

test.each([
  [
    "its plain coins",
    [
      coin("Crown", 5),
      coin("Clipped bit", 1 / 8),
      coin("Crest", 2),
      coin("Twin", 5),
      PENNY,
      coin("Slug", 0),
      coin("Fake", 3, SECRET),
    ],
    ["cb Clipped bit", "c2 Crest", "c Crown"],
  ],
  [
    "only those that the GM has shown, if any",
    [shown(coin("Crown", 5)), coin("Cursed obol", 4)],
    ["c Crown"],
  ],
  [
    "the compendium's, if it only has copies of those",
    [coin("Gold coin", 10)],
    ["cp Copper coin", "sp Silver coin", "gp Gold coin"],
  ],
])("a world of format 1 starts with %s", async (_title, coins, expected) => {
  const old = await openWorld({ players: 1 });
  await old.gm.Item.createDocuments(stored(coins));
  await old.gm.game.settings.set("pack-and-pace", "format", 1);
  const { api } = (await openWorld({ saved: old.save() })).gm.game.system;
  expect(api.activeDenominations().map(({ abbreviation, name }) => `${abbreviation} ${name}`)).toEqual(
    expected,
  );
});
