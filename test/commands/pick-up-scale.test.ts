import { expect, it } from "vitest";
import { amidLitter } from "../support/litter.ts";
import { placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

/** How often a gesture has any client look at a token that has nothing to do with it. */
async function looksAtCrowd(items: number, gesture) {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const ownership = { [player.game.user.id]: 3 };
  const { scene, actor, crowd } = await amidLitter(world, items, 3, ownership);
  const friend = await world.gm.Actor.create({ name: "Friend", type: "character", ownership });
  await placeToken(scene, friend, [0, 1]);
  await world.settled();
  let looks = 0;
  for (const { game } of [world.gm, player]) {
    const token = game.scenes.get(scene.id).tokens.get(crowd[0].id);
    const { actorId } = token;
    Object.defineProperty(token, "actorId", { get: () => (looks++, actorId) });
  }
  const outcome = await gesture(...[actor, friend].map(({ id }) => player.game.actors.get(id)));
  await world.settled();
  expect(outcome).toMatchObject({ ok: true });
  return looks;
}

it.each([
  ["Picking up", (actor) => actor.pickUp()],
  ["Undoing that", (actor) => actor.pickUp().then(() => actor.undoInventory())],
  ["Picking up another's things", (actor, friend) => actor.giveItems([...actor.items.keys()], friend)],
])("%s looks through the tokens hardly more often for ten times the items", async (_, gesture) => {
  const few = await looksAtCrowd(20, gesture);
  expect(few).toBeGreaterThan(0);
  expect(await looksAtCrowd(200, gesture)).toBeLessThan(2 * few);
});
