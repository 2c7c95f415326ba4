import { afterEach, expect, test, vi } from "vitest";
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

test.each([0, 1, 2, 3])(
  "if the update of holder %i of four fails, the others are taken back",
  async (failing) => {
    const { world, party, pay } = await openParty(4);
    let updates = 0;
    world.setFault(({ action }) =>
      action === "update" && updates++ === failing ? { fail: "before" } : undefined,
    );
    expect((await pay()).reason).toBe("writeFailed");
    await world.settled();
    expect(party.map(({ items }) => items.map(({ system }) => system.quantity))).toEqual([
      [5],
      [5],
      [5],
      [5],
    ]);
  },
);
