// An update may remove a field with `_del`, or replace it whole with `_replace`. Neither gets past a rule.
import { expect, test } from "vitest";
import {
  box,
  contentsOf,
  createActor,
  idOf,
  inside,
  lastMessage,
  seenBy,
  stored,
  thing,
} from "../support/gear.ts";
import { openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

async function open(items) {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const actor = await createActor(world, "Ann", items, { owners: [player] });
  return { world, player, actor, own: seenBy(player, actor) };
}

test("the stand-in shows hooks operators, and no special keys", async () => {
  const { world, actor } = await open([]);
  const { Hooks, foundry, _replace } = world.gm;
  const { ForcedDeletion, ForcedReplacement } = foundry.data.operators;
  await actor.update({ "flags.world": { gone: 1, kept: { old: 1 } } });
  let seen;
  Hooks.on("updateActor", (_actor, changes) => (seen = changes.flags.world));
  await actor.update({ "flags.world.-=gone": null, "flags.world.kept": _replace({ fresh: 2 }) });
  expect([seen.gone instanceof ForcedDeletion, seen.kept instanceof ForcedReplacement]).toEqual([true, true]);
  expect([seen.kept.fresh, actor.flags.world]).toEqual([2, { kept: { fresh: 2 } }]);
});

test("a player cannot drop a lock or a secret by leaving it out", async () => {
  const { player, own } = await open([
    box("Casket", { closure: "slow", lockDice: 3, locked: true }),
    thing("Wand", { unidentified: true }),
  ]);
  const before = JSON.stringify(own.items.contents);
  const [casket, wand] = own.items.contents;
  await casket.update({ system: player._replace({ mass: 1 }) });
  await casket.update({ "system.locked": player._del });
  await casket.update({ system: { mass: 1 } }, { recursive: false });
  await wand.update({ system: player._replace({ mass: 1 }) });
  await wand.update({ "system.trueName": player._del });
  expect(JSON.stringify(own.items.contents)).toBe(before);
  expect(player.notifications).toHaveLength(5);
});

test("a replaced system is checked and completed like any other", async () => {
  const { world, actor } = await open([box("Pouch", { capacity: 1 }), thing("Anvil", { mass: 50 })]);
  const { _replace } = world.gm;
  const anvil = actor.items.getName("Anvil");
  await anvil.update({ type: "weapon", system: _replace({ mass: 50, ...inside(idOf("Pouch")) }) });
  expect([anvil.type, lastMessage(world.gm)]).toEqual(["gear", expect.stringContaining("Pouch")]);
  await anvil.update({ system: _replace({ mass: 5, place: "belt", containerId: idOf("Pouch") }) });
  expect(anvil.system).toMatchObject({ mass: 5, place: "belt", containerId: null });
});

test("items that replace an actor's are put right among themselves", async () => {
  const suit = (name) => thing(name, { place: "worn", protection: 3 }, "armor");
  const { world, actor } = await open([suit("Mail")]);
  await actor.update({ items: world.gm._replace(stored([suit("Plate"), suit("Furs")])) });
  expect(contentsOf(actor)).toEqual(["back: Furs ×1", "worn: Plate ×1"]);
});

test("replaced ownership links a creature in the same write", async () => {
  const { world, player } = await open([]);
  const mule = await world.gm.Actor.create({ name: "Mule", type: "creature" });
  world.writes.length = 0;
  await mule.update({ ownership: world.gm._replace({ default: 0, [player.game.userId]: 3 }) });
  expect([mule.prototypeToken.actorLink, world.writes.length]).toEqual([true, 1]);
});

test("an update that replaces a token's link with what it was is no change of link", async () => {
  const { world, player, actor } = await open([]);
  const token = await placeToken(await openScene(world), actor, [1, 1]);
  await world.settled();
  await seenBy(player, token).update({ name: "Anna", actorLink: true }, { recursive: false, diff: false });
  await world.settled();
  expect([token.name, player.notifications]).toEqual(["Anna", []]);
});
