import { afterEach, expect, test, vi } from "vitest";
import { gear, openFight } from "../../support/combat.ts";
import { createActor, lastMessage, seenBy } from "../../support/gear.ts";
import { fakeTime, pass } from "../../support/time.ts";

const water = (value, max = 3) => ({
  mass: 0.5,
  supply: "water",
  uses: { value, max, mass: 1, refillable: true },
});
const GUN = gear("Gun", "weapon", "hand", { mass: 3, ammunition: "bullet", magazine: { max: 6 } });
const BULLETS = gear(
  "Bullet",
  "gear",
  "belt",
  { mass: 0.05, quantity: 8, value: 2, ammunition: "bullet", description: "<p>Silver.</p>" },
  {
    img: "icons/svg/sun.svg",
    effects: [{ name: "Blessed", transfer: false }],
    flags: { world: { cast: 1 } },
  },
);
const loadOf = (actor) => actor.system.derived.load.mass;

afterEach(() => vi.useRealTimers());

const atPeace = (items) => openFight(items, { started: false });

test("loaded rounds stay in the load, go one by one as they are shot, and travel with the gun", async () => {
  const f = await atPeace([GUN, BULLETS]);
  expect(await f.does(f.item("Gun").attack())).toBe("notLoaded");
  expect([await f.does(f.item("Gun").reload()), loadOf(f.hero), f.item("Gun").system.derived.mass]).toEqual([
    "ok",
    3.4,
    3.3,
  ]);
  expect([await f.does(f.item("Gun").attack()), loadOf(f.hero), f.item("Bullet").system.quantity]).toEqual([
    "ok",
    3.35,
    2,
  ]);
  expect([
    await f.does(f.item("Gun").giveTo(seenBy(f.player, f.foe))),
    loadOf(f.hero),
    loadOf(f.foe),
  ]).toEqual(["ok", 0.1, 3.25]);

  await f.does(f.foe.items.getName("Gun").unload());
  const { img, effects, flags, system } = f.foe.items.getName("Bullet");
  expect([img, effects.contents[0].name, flags.world]).toEqual(["icons/svg/sun.svg", "Blessed", { cast: 1 }]);
  expect(system).toMatchObject({ quantity: 5, value: 2, place: "belt", description: "<p>Silver.</p>" });
});

test("unloaded rounds rejoin their stack, and each step can be undone", async () => {
  const f = await atPeace([GUN, BULLETS]);
  const counts = () => [
    f.hero.items.size,
    f.item("Gun").system.loaded?.quantity,
    f.item("Bullet").system.quantity,
  ];
  await f.does(f.item("Gun").reload());
  expect([await f.does(f.item("Gun").unload()), ...counts()]).toEqual(["ok", 2, undefined, 8]);
  expect([await f.does(f.hero.undoInventory()), ...counts()]).toEqual(["ok", 2, 6, 2]);
  expect([await f.does(f.hero.undoInventory()), ...counts()]).toEqual(["ok", 2, undefined, 8]);
});

test("undoing a loading does not bring back a round that was shot since", async () => {
  const f = await atPeace([GUN, BULLETS]);
  await f.does(f.item("Gun").reload());
  await f.does(f.item("Gun").attack());
  expect([await f.does(f.hero.undoInventory()), f.item("Bullet").system.quantity]).toEqual([
    "changedSince",
    2,
  ]);
});

test("in combat loading is an action and a magazine a partial, with the weapon in hand and the rounds at hand", async () => {
  const rifle = gear("Rifle", "weapon", "hand", {
    ammunition: "bullet",
    magazine: { max: 1, detachable: true },
  });
  const spare = gear("Spare", "weapon", "belt", GUN.system);
  const packed = gear("Packed", "gear", "back", { ammunition: "bullet" });
  const items = [
    GUN,
    rifle,
    { ...spare, system: { ...spare.system, place: "belt" } },
    gear("Bullet", "gear", "belt", { quantity: 3, ammunition: "bullet" }),
    packed,
  ];
  const f = await openFight(items);
  expect(await f.does(f.item("Spare").reload())).toBe("loadInHand");
  expect([await f.does(f.item("Rifle").reload()), f.left]).toEqual(["ok", 3]);
  expect([await f.does(f.item("Gun").reload()), f.left, f.item("Gun").system.loaded.quantity]).toEqual([
    "ok",
    0,
    2,
  ]);
  expect([await f.does(f.hero.takeBack()), f.left, f.item("Gun").system.loaded]).toEqual(["ok", 3, null]);
  expect([await f.does(f.item("Rifle").unload()), f.left]).toEqual(["ok", 2]);
  await f.does(f.item("Bullet", f.gm).delete());
  expect(await f.does(f.item("Rifle").reload())).toBe("noAmmunition");
});

test("in combat refilling is an action, with the vessel at hand", async () => {
  const f = await openFight([gear("Skin", "gear", "belt", water(0)), gear("Keg", "gear", "back", water(3))]);
  expect(await f.does(f.item("Skin").refill(f.item("Keg")))).toBe("packedAway");
  expect([await f.does(f.item("Skin").refill()), f.left]).toEqual(["ok", 1]);
});

test("a player refills from an open stash, but not from another's figure", async () => {
  const f = await atPeace([gear("Skin", "gear", "belt", water(0))]);
  const keg = [gear("Keg", "gear", "back", water(8, 8))];
  const stranger = await createActor(f.world, "Stranger", keg);
  const well = await createActor(f.world, "Well", keg, { type: "stash", system: { lootable: true } });
  const from = (actor) => f.does(f.item("Skin").refill(seenBy(f.player, actor).items.getName("Keg")));
  expect([await from(stranger), await from(well)]).toEqual(["notYours", "ok"]);
  expect([f.item("Skin"), well.items.getName("Keg")].map(({ system }) => system.uses.value)).toEqual([3, 5]);
  expect(await f.does(f.item("Skin").refill("Keg"))).toBe("sourceNotOnActor");
});

test("a plain update obeys capacities, and cannot store the impossible", async () => {
  const items = [
    gear("Pouch", "container", "belt", { capacity: 2 }),
    gear("Skin", "gear", "Pouch", water(0)),
    GUN,
    BULLETS,
  ];
  const f = await atPeace(items);
  await f.does(f.item("Gun").reload());
  const refusalOf = async (name, changes) => {
    await f.does(f.item(name).update(changes));
    return lastMessage(f.player);
  };
  expect(await refusalOf("Skin", { "system.uses.value": 2 })).toContain("over its capacity");
  expect(await refusalOf("Skin", { "system.uses.value": 4 })).toContain(
    "cannot be more than the maximum (3)",
  );
  expect(await refusalOf("Gun", { "system.magazine": null })).toContain("Unload them first");
  expect([f.item("Skin").system.uses.value, f.item("Gun").system.magazine.max]).toEqual([0, 6]);
  const added = await f.hero.addItems([{ name: "Jug", type: "gear", system: water(4) }]);
  expect(added).toMatchObject({
    reason: "invalidItem",
    details: { message: expect.stringContaining("the maximum") },
  });
});

test("a loadout moves the drunk skins with the full ones", async () => {
  const f = await atPeace([gear("Skin", "gear", "belt", { ...water(3), quantity: 2 })]);
  await f.does(f.hero.saveLoadout("Road"));
  await f.does(f.item("Skin").moveTo("stored"));
  await f.does(f.item("Skin").use());
  await f.does(f.hero.switchLoadout("Road"));
  expect(f.hero.items.map(({ system }) => `${system.place} ${system.uses.value}`).sort()).toEqual([
    "belt 2",
    "belt 3",
  ]);
});

test("a weapon that a player exports keeps the secrets of its rounds", async () => {
  const secrets = { unidentified: true, trueName: "Wolfsbane", gmNotes: "<p>Cursed</p>" };
  const f = await atPeace([GUN, { ...BULLETS, system: { ...BULLETS.system, ...secrets } }]);
  await f.does(f.item("Gun").reload());
  const exported = (client) => JSON.stringify(f.item("Gun", client).toCompendium());
  expect(exported(f.player)).not.toMatch(/Wolfsbane|Cursed|Blessed/);
  expect(exported(f.gm)).toMatch(/Wolfsbane/);
});

test("a use that is lost on its way is not reported as done", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const f = await atPeace([gear("Skin", "gear", "belt", water(3))]);
  f.world.setFault(() => ({ fail: "before" }));
  expect([await f.does(f.item("Skin").use()), f.item("Skin").system.uses.value]).toEqual(["writeFailed", 3]);
});

test("a use that lands after its tab has closed gives back nothing that was drunk meanwhile", async () => {
  fakeTime();
  const f = await atPeace([gear("Skin", "gear", "belt", water(3))]);
  f.world.setFault(() => ({ delay: 20_000 }));
  void f.item("Skin", f.gm).use();
  await pass(f.world, 100);
  f.world.setFault();
  f.gm.disconnect();
  await pass(f.world, 100);
  void f.item("Skin").use(3);
  await pass(f.world, 10_000);
  expect(f.item("Skin").system.uses.value).toBe(0);
  await pass(f.world, 30_000);
  expect(f.item("Skin").system.uses.value).toBe(0);
});
