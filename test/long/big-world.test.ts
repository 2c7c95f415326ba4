import { expect, test, vi } from "vitest";
import { makeItems, PORTER } from "../bench/inventories.ts";
import { seeded } from "../bench/measure.ts";
import { seenBy } from "../support/gear.ts";
import { at, cellOf, GRIDS, handle, openScene } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

const [ACTORS, ITEMS, PLAYERS, ROUNDS] = [200, 100, 4, 50];
/** Each round, this many figures take a turn, so that every figure has two. */
const TURNS = 8;

function census({ game }) {
  const counts = new Map();
  for (const { name, system } of game.actors.contents.flatMap((actor) => actor.items.contents)) {
    counts.set(name, (counts.get(name) ?? 0) + system.quantity);
  }
  return counts;
}

test(`${ACTORS} actors with ${ITEMS} items each, and five clients, lose nothing in ${ROUNDS} rounds of slow and failing writes`, async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const errors = vi.spyOn(console, "error");
  const random = seeded(8);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const world = await openWorld({ players: PLAYERS });
  const { gm, players } = world;
  const scene = await openScene(world, GRIDS.hex, { width: 8000, height: 6000 });
  const ownerOf = (index) => players[index % PLAYERS];
  const actors = await gm.Actor.createDocuments(
    Array.from({ length: ACTORS }, (_, index) => ({
      name: `Figure ${index}`,
      type: "character",
      system: PORTER,
      items: makeItems(ITEMS, random),
      ownership: { [ownerOf(index).game.user.id]: 3 },
    })),
  );
  const tokens = await scene.createEmbeddedDocuments(
    "Token",
    actors.map(({ id, name }, index) => ({
      name,
      actorId: id,
      actorLink: true,
      ...at(scene, [5 + 4 * Math.floor(index / 20), 5 + (index % 20)]),
    })),
  );
  const combatants = tokens.map(({ id, actorId }, index) => ({
    tokenId: id,
    actorId,
    sceneId: scene.id,
    initiative: ACTORS - index,
  }));
  const combat = await gm.Combat.create({ scene: scene.id, active: true, combatants });
  await combat.startCombat();
  await world.settled();
  const expected = census(gm);
  const disturb = () =>
    [{ fail: "before" }, { fail: "after" }, { delay: 2 }, { delay: 1 }][Math.floor(random() * 20)];
  const reasons = {};

  async function takeTurn(index) {
    const client = ownerOf(index);
    const actor = seenBy(client, actors[index]);
    const item = () => pick(actor.itemTypes.gear);
    const bystander = seenBy(ownerOf(index + 1), actors[(index + 1) % ACTORS]);
    const [row, column] = cellOf(tokens[index]);
    const outcomes = await Promise.all([
      pick([
        () => item().retrieve(),
        () => item().moveTo("belt"),
        () => actor.dropPack(),
        () => item().giveTo(bystander),
        () => actor.undoInventory(),
      ])(),
      pick([
        () => actor.spend("dodge"),
        () => actor.moveAgain(),
        () => actor.sprint(),
        () => actor.pickUp(),
      ])(),
      bystander.spend("parry"),
      pick(pick(actors).items.contents).giveTo(pick(actors), { waive: true }),
    ]);
    for (const { reason = "ok" } of outcomes) reasons[reason] = (reasons[reason] ?? 0) + 1;
    // A move is Foundry's own write, and Foundry tells of its failure.
    await handle(world, client, tokens[index])
      .drag([row + pick([-1, 1]), column])
      .catch(() => {});
  }

  for (let round = 1; round <= ROUNDS; round++) {
    for (let turn = 0; turn < TURNS; turn++) {
      const index = ((round * TURNS) % ACTORS) + turn;
      await combat.update({ round, turn: index });
      await world.settled();
      world.setFault(disturb);
      await takeTurn(index);
      await world.settled();
      world.setFault();
    }
  }
  // A request settles what a failure left half done on its actor.
  for (const actor of actors) await actor.moveItems([], "back");
  await world.settled();

  for (const client of [gm, ...players]) expect(census(client)).toEqual(expected);
  expect(reasons.ok).toBeGreaterThan(ROUNDS * TURNS);
  expect(reasons.writeFailed).toBeGreaterThan(0);
  expect([reasons.unexpected, errors.mock.calls]).toEqual([undefined, []]);
}, 600_000);
