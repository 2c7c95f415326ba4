import { afterEach, expect, test, vi } from "vitest";
import { ACTS, tableOf } from "../checks/acts.ts";
import { buildWorld } from "../checks/worlds.ts";
import { countOf, createActor } from "../support/gear.ts";
import { gp } from "../support/shops.ts";
import { fakeTime, within } from "../support/time.ts";
import { openWorld } from "../support/world.ts";

const LATENCY_MS = 100;

afterEach(() => vi.useRealTimers());

async function openParty(size: number) {
  const world = await openWorld();
  const party = [];
  for (let index = 0; index < size; index++) party.push(await createActor(world, `Member ${index}`, [gp(5)]));
  return { world, party, pay: () => world.gm.game.system.api.payEach(party, { gp: 1 }) };
}

async function roundTripsToPay(size: number) {
  const { world, party, pay } = await openParty(size);
  fakeTime();
  world.store.latency = LATENCY_MS;
  const start = Date.now();
  const end = await within(world, 100 * LATENCY_MS, pay().then(Date.now));
  vi.useRealTimers();
  expect(party.map((member) => countOf(member, "Gold coin"))).toEqual(party.map(() => 6));
  return (end - start) / LATENCY_MS;
}

test("a change to twelve holders takes no more round trips than one to two", async () =>
  expect(await roundTripsToPay(12)).toBe(await roundTripsToPay(2)));

test.each([0, 1, 2, 3])("if the update of holder %i of four fails, none is paid", async (failing) => {
  const { world, party, pay } = await openParty(4);
  let updates = 0;
  world.setFault(({ action }) =>
    action === "update" && updates++ === failing ? { fail: "before" } : undefined,
  );
  expect((await pay()).reason).toBe("writeFailed");
  await world.settled();
  expect(party.map(({ items }) => items.map(({ system }) => system.quantity))).toEqual([[5], [5], [5], [5]]);
});

test.each([
  ["changeInventory", 1],
  ["changeInventory: a purchase", 1],
  ["activate", 1],
  ["attack", 1],
  ["journey", 2],
  ["gatherLoot", 2],
])("%s takes %i of the trips to the server", async (name, trips) => {
  const { combat, gm, prepare, act } = ACTS[name];
  const { world, actors } = await buildWorld({ grid: "square", combat, features: {} });
  await prepare?.(tableOf(world, world.gm));
  await world.settled();
  world.requests = 0;
  expect((await act(tableOf(world, gm ? world.gm : world.players[0]))).ok).toBe(true);
  await world.settled();
  expect(world.requests).toBe(trips);
  if (name === "attack")
    expect([countOf(actors.Ann, "Dart"), actors.Orc.system.hp.value, world.gm.game.messages.size]).toEqual([
      4, 7, 1,
    ]);
});
