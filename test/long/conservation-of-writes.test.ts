import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { box, createActor, inside, seenBy, thing } from "../support/gear.ts";
import { fakeTime, pass } from "../support/time.ts";
import { openWorld } from "../support/world.ts";

const OPERATIONS = 10_000;
const ROUNDS = Number(process.env.ROUNDS ?? 40);
const AT_ONCE = 5;
const PLACES = ["hand", "worn", "belt", "back", "hidden", "ground", "stored"];

const vessel = (value, max, mass) => ({ value, max, mass, refillable: true });

const kit = [
  box("Pack", { mass: 2, capacity: 20 }),
  box("Pouch", { mass: 0.25, capacity: 3, closure: "quick", ...inside("Pack") }),
  box("Sack", { mass: 0.5, quantity: 2, capacity: 8, fixedMass: 2 }),
  thing("Arrow", { mass: 0.1, quantity: 20, ...inside("Pouch") }),
  thing("Silver", { mass: 0.01, value: 1, quantity: 100 }, "coin"),
  thing("Knife", { mass: 1, quantity: 2, place: "belt" }, "weapon"),
  thing("Mail", { mass: 18 }, "armor"),
  thing("Skin", { mass: 0.5, quantity: 2, supply: "water", uses: vessel(1, 3, 0.5) }),
  thing("Keg", { mass: 1, supply: "water", uses: vessel(5, 8, 0.5) }),
  thing("Lantern", { mass: 1, supply: "fuel", uses: vessel(0, 2, 0.25) }),
  thing("Oil", { quantity: 2, supply: "fuel", uses: { value: 3, max: 3, mass: 0.25 }, ...inside("Pack") }),
  thing("Revolver", { mass: 2, quantity: 2, ammunition: "bullet", magazine: { max: 6 } }, "weapon"),
  thing("Bullet", { mass: 0.05, quantity: 9, place: "belt", ammunition: "bullet" }),
];

function census(actors) {
  const counts = {};
  const add = (name, count) => (counts[name] = (counts[name] ?? 0) + count);
  for (const { name, system } of actors.flatMap((actor) => actor.items.contents)) {
    const { quantity, uses, supply, loaded } = system;
    // A flask of oil goes with its last use, so only the oil counts.
    if (uses?.refillable !== false) add(name, quantity);
    if (uses) add(supply, quantity * uses.value);
    if (loaded) add("Bullet", quantity * loaded.quantity);
  }
  return counts;
}

const massOf = ({ mass, uses, loaded, quantity }) =>
  quantity * (mass + (uses ? uses.value * uses.mass : 0) + (loaded ? loaded.quantity * loaded.mass : 0));

/** Loops, orphans and overfull containers, found without the system's own code. */
function faultsOf(actor) {
  const faults = [];
  const inner = new Map();
  for (const item of actor.items.filter(({ system }) => system.quantity > 0)) {
    let depth = 0;
    for (let at = item; at?.system.place === "container" && depth < 99; depth++) {
      at = actor.items.get(at.system.containerId);
      if (at) inner.set(at, (inner.get(at) ?? 0) + massOf(item.system));
      else faults.push(`${item.name} has no container`);
    }
    if (depth === 99) faults.push(`${item.name} is in a loop`);
  }
  for (const [{ name, system }, mass] of inner) {
    if (mass > system.capacity + 1e-6 || system.quantity !== 1)
      faults.push(`${system.quantity} × ${name} holds ${mass}`);
  }
  return faults;
}

function act(client, actors, [kind, from, to, first, second, amount]) {
  const pick = (list, roll) => list[roll % list.length];
  const [source, target] = [from, to].map((roll) => seenBy(client, pick(actors, roll)));
  const item = pick(source.items.contents, first);
  const where = (actor) =>
    pick([...PLACES, undefined, ...actor.itemTypes.container, ...actor.itemTypes.container], second);
  const options = {
    quantity: amount % 3 === 0 ? 1 + (amount % 7) : undefined,
    asManyAsFit: amount % 2 === 0,
  };
  const having = (actor, key, roll) =>
    pick(
      actor.items.filter(({ system }) => system[key]),
      roll,
    );
  const refill = (giver) => {
    const filled = having(source, "uses", first);
    const from = pick(
      giver.items.filter(({ system }) => system.supply === filled?.system.supply),
      second,
    );
    return from && filled.refill(from);
  };
  const actions = [
    () => refill(amount % 2 ? source : target),
    () => having(source, "magazine", first)?.[amount % 2 ? "reload" : "unload"](),
    () => item?.moveTo(where(source), options),
    () => item?.moveTo(where(source), options),
    () => item?.giveTo(target, { ...options, destination: where(target) }),
    () => item?.giveTo(target, { ...options, destination: where(target) }),
    () =>
      source.giveItems(
        [first, second, amount].flatMap((roll) => pick(source.items.contents, roll)?.id ?? []),
        target,
      ),
    () => item?.split(1 + (amount % 4)),
    () => item?.merge(),
    () => source.undoInventory(),
    () =>
      pick(
        [
          () => source.dropPack(),
          () => source.pickUp(),
          () => target.takeAll(source, options),
          () => source.shareCoins(actors),
        ],
        second,
      )(),
  ];
  return pick(actions, kind)();
}

test(`${OPERATIONS} operations by three users, with slow and failing writes, lose and double nothing`, async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const world = await openWorld({ players: 2 });
  const clients = [world.gm, ...world.players];
  const actors = [
    await createActor(world, "Ann", kit, { owners: [clients[1]] }),
    await createActor(world, "Bob", kit, { owners: [clients[2]] }),
    await createActor(world, "Chest", kit, { type: "stash", system: { lootable: true, capacity: 60 } }),
  ];
  const expected = census(actors);
  const rolls = fc.sample(fc.noBias(fc.array(fc.nat(9999), { minLength: 7, maxLength: 7 })), OPERATIONS);
  const [mishaps] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(99))), 1);
  const disturb = () =>
    [{ fail: "before" }, { fail: "after" }, { delay: 1 }][Math.floor(mishaps.next().value / 6)];
  const reasons = {};

  for (let done = 0; done < OPERATIONS; done += AT_ONCE) {
    world.setFault(disturb);
    const outcomes = await Promise.all(
      rolls.slice(done, done + AT_ONCE).map(([who, ...rest]) => act(clients[who % 3], actors, rest)),
    );
    for (const outcome of outcomes)
      reasons[outcome?.reason ?? "ok"] = (reasons[outcome?.reason ?? "ok"] ?? 0) + 1;
    // Any request settles what a failure left half done.
    world.setFault();
    for (const actor of actors) await actor.moveItems([], "back");
    await world.settled();
    expect(census(actors), `after ${done} operations`).toEqual(expected);
    expect(actors.flatMap(faultsOf), `after ${done} operations`).toEqual([]);
  }

  expect(reasons.ok).toBeGreaterThan(OPERATIONS / 5);
  expect(Object.keys(reasons)).toEqual(
    expect.arrayContaining([
      "writeFailed",
      "overCapacity",
      "intoItself",
      "notYours",
      "alreadyFull",
      "alreadyLoaded",
    ]),
  );
  expect(reasons.unexpected).toBeUndefined();
  for (const client of clients)
    expect(census(actors.map((actor) => seenBy(client, actor)))).toEqual(expected);
});

afterEach(() => vi.useRealTimers());

const USERS = ["gm", "gm2", "player1", "player2"];
const MISHAPS = [{ fail: "before" }, { fail: "after" }, { delay: 100 }, { delay: 4000 }, { delay: 25_000 }];

test("nothing is lost or doubled while tabs and GMs come and go, and writes land late", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  fakeTime();
  const world = await openWorld({ players: 2, gms: 2 });
  const [one, two] = world.players;
  const actors = [
    await createActor(world, "Ann", kit, { owners: [one] }),
    await createActor(world, "Mule", kit, { owners: [one, two] }),
    await createActor(world, "Bob", kit, { owners: [two] }),
    await createActor(world, "Chest", kit, { type: "stash", system: { lootable: true } }),
  ];
  const expected = census(actors);
  const [rolls] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(9999))), 1);
  const roll = (sides = 10_000) => rolls.next().value % sides;
  let tabs = [world.gm, one, two];
  const reasons = new Set();
  let made = 0;

  for (let round = 0; round < ROUNDS; round++) {
    world.setFault(() => MISHAPS[roll(20)]);
    for (let step = 0; step < 25; step++) {
      const tab = tabs[roll(tabs.length)];
      const event = roll(8);
      if (event === 0 && tabs.length < 5) tabs.push(await world.join(USERS[roll(USERS.length)]));
      else if (event === 1 && tabs.length > 1) {
        // Mostly the oldest tab of a GM, since that one writes.
        const leaving = (roll(3) > 0 && tabs.find(({ game }) => game.user.isGM)) || tab;
        leaving.disconnect();
        tabs = tabs.filter((each) => each !== leaving);
      } else {
        void act(
          tab,
          actors,
          Array.from({ length: 6 }, () => roll()),
        )?.then((outcome) => {
          made += Number(outcome.ok);
          reasons.add(outcome.reason);
        });
      }
      await pass(world, [0, 0, 50, 1000, 5000][roll(5)]);
    }
    world.setFault();
    await pass(world, 120_000);
    const gm = await world.join("gm");
    await pass(world, 30_000);
    const seen = actors.map((actor) => seenBy(gm, actor));
    expect(census(seen), `after round ${round}`).toEqual(expected);
    gm.disconnect();
  }

  expect(made).toBeGreaterThan(ROUNDS * 3);
  expect([...reasons]).toEqual(expect.arrayContaining(["writeFailed", "noAnswer", "noGm"]));
  expect(reasons).not.toContain("unexpected");
});
