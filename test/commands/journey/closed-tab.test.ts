import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { createActor, seenBy, stored } from "../../support/gear.ts";
import { createVala, DAY, rations, skins, stateOf, torch } from "../../support/journey.ts";
import { openScene, placeToken } from "../../support/scenes.ts";
import { fakeTime, pass } from "../../support/time.ts";
import { openWorld } from "../../support/world.ts";

beforeEach(fakeTime);
afterEach(() => vi.useRealTimers());

const apiOf = ({ game }) => game.system.api;
const cardsOf = ({ game }) => game.messages.contents.slice(1);
const travel = (gm, uuids) =>
  apiOf(gm).travel({ members: uuids.map((uuid) => gm.fromUuidSync(uuid)), days: 3 });
const undo = (gm) => apiOf(gm).undoJourney(cardsOf(gm)[0]);

/** With the cards, and with any empty stacks. */
function wholeState(client, uuids) {
  const actors = uuids.map((uuid) => client.fromUuidSync(uuid));
  return {
    ...stateOf(client, actors),
    stacks: actors.map(({ items }) => items.size),
    cards: cardsOf(client).map(({ content, flags }) => [content, !!flags["pack-and-pace"]?.card.undone]),
  };
}

/** A player's figure and an unlinked token that need every kind of write: healing, effects, splits and a light. */
async function saveParty({ hasGear = true } = {}) {
  const world = await openWorld({ players: 1 });
  const vala = await createVala(world, { owners: world.players }, hasGear ? [rations(1)] : []);
  const base = await createActor(world, "Bo", [], { system: { hp: { value: 1 } } });
  const { actor: bo } = await placeToken(await openScene(world), base, [1, 1], { actorLink: false });
  await apiOf(world.gm).rest({ members: [bo], days: 1 });
  const lit = torch();
  lit.system.litAt = DAY;
  if (hasGear) await bo.createEmbeddedDocuments("Item", stored([rations(4), skins(4), lit]));
  await world.settled();
  return { saved: world.save(), uuids: [bo.uuid, vala.uuid] };
}

/** Runs an act to its end, and gives the world before and after it. */
async function soundRun(saved, uuids, act) {
  const world = await openWorld({ saved });
  const before = wholeState(world.gm, uuids);
  world.requests = 0;
  expect(await act(world.gm, uuids)).toMatchObject({ ok: true });
  await world.settled();
  return { before, after: wholeState(world.gm, uuids), writes: world.requests, saved: world.save() };
}

/** Closes the GM's tab as its write number `cut` is sent. */
function closeAt(world, cut, fault) {
  const { gm } = world;
  world.requests = 0;
  world.setFault(() => {
    if (world.requests !== cut + 1) return undefined;
    gm.disconnect();
    return fault;
  });
}

describe.each([
  ["is lost", { fail: "before" }],
  ["lands", undefined],
  ["lands after the GM is back", { delay: 5000 }],
])("when the GM's tab closes on a write that %s", (_, fault) => {
  it.each([
    ["a journey", travel, true],
    ["a journey that uses no gear", travel, false],
    ["an undo", undo, true],
  ])("%s is all or nothing", async (_, act, hasGear) => {
    const party = await saveParty({ hasGear });
    const { uuids } = party;
    const { saved } = act === undo ? await soundRun(party.saved, uuids, travel) : party;
    const { before, after, writes } = await soundRun(saved, uuids, act);
    const ends = new Set();
    for (let cut = 0; cut < writes; cut++) {
      const world = await openWorld({ saved, players: 1 });
      closeAt(world, cut, fault);
      void act(world.gm, uuids);
      await pass(world, 1);
      world.gm = await world.join("gm");
      await pass(world, 15_000);
      const state = wholeState(world.gm, uuids);
      const hasHappened = state.time !== before.time;
      expect(state, `write ${cut}`).toEqual(hasHappened ? after : before);
      ends.add(hasHappened);
      for (const client of [world.gm, ...world.players]) client.disconnect();
    }
    expect([writes, [...ends]]).toEqual([2, fault?.fail ? [false, true] : [true]]);
  });
});

it("finishes a journey that was cut off before the next begins, and keeps a wound taken meanwhile", async () => {
  const { saved, uuids } = await saveParty();
  const world = await openWorld({ saved, players: 1 });
  const { gm } = world;
  closeAt(world, 1, { fail: "before" });
  void travel(gm, uuids);
  await pass(world, 7000);
  world.setFault();
  const [player] = world.players;
  await seenBy(player, gm.fromUuidSync(uuids[1])).update({ "system.hp.value": 1 });
  world.gm = await world.join("gm");
  const other = await createActor(world, "Other", []);
  const rested = apiOf(world.gm).rest({ members: [other], days: 5 });
  await pass(world, 15_000);
  expect((await rested).ok).toBe(true);
  expect(wholeState(world.gm, uuids)).toMatchObject({ time: 9 * DAY, members: [{}, { hp: 1 }] });
});

it.each(["Actor", "ActiveEffect", "Setting", "ChatMessage"])(
  "leaves a journey unmade when every write of the kind %s is refused",
  async (refused) => {
    const { saved, uuids } = await saveParty();
    const world = await openWorld({ saved });
    const before = wholeState(world.gm, uuids);
    world.setFault(({ documentName }) => (documentName === refused ? { fail: "before" } : undefined));
    expect((await travel(world.gm, uuids)).reason).toBe("writeFailed");
    await world.settled();
    expect(wholeState(world.gm, uuids)).toEqual(before);
  },
);

it("undoes after a reload, but not from a card that a player wrote", async () => {
  const party = await saveParty();
  const { before, saved } = await soundRun(party.saved, party.uuids, travel);
  const world = await openWorld({ saved, players: 1 });
  const { gm } = world;
  const { content, flags } = cardsOf(gm)[0].toObject();
  const { id } = await world.players[0].ChatMessage.create({ content, flags });
  await world.settled();
  expect((await apiOf(gm).undoJourney(gm.game.messages.get(id))).reason).toBe("journeyForgotten");
  expect(await undo(gm)).toEqual({ ok: true });
  expect({ ...wholeState(gm, party.uuids), cards: [] }).toEqual(before);
});

it("tells modules what a journey uses, and lets them forbid it", async () => {
  const world = await openWorld();
  const { gm } = world;
  const vala = await createVala(world, {}, [rations(4), torch()]);
  const told = [];
  gm.Hooks.on("packAndPace.preInventoryChange", ({ journey }) => journey.days < 3);
  gm.Hooks.on("packAndPace.inventoryChange", ({ operations, journey }) =>
    told.push(operations, journey.rest),
  );
  world.writes.length = 0;
  expect((await apiOf(gm).travel({ days: 3 })).reason).toBe("cancelled");
  expect(world.writes).toEqual([]);
  await apiOf(gm).rest({ days: 2 });
  const [holder, itemId] = [vala.uuid, vala.items.getName("Rations").id];
  expect(told).toEqual([
    [
      { kind: "use", holder, itemId, quantity: 2 },
      { kind: "burn", holder },
    ],
    true,
  ]);
});
