import { expect, test } from "vitest";
import { createActor, lastMessage, seenBy, thing } from "../support/gear.ts";
import { openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

test.each([
  [{ name: "Old beggar" }, 0, "Old beggar"],
  [{ name: "Old beggar" }, 2, "Old beggar"],
  [{ name: "Old beggar", actorLink: false }, 1, "Old beggar"],
  [{ hidden: true }, 0, "Someone"],
])("a refusal names the token %j, at ownership %d, as %s", async (data, level, name) => {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const king = await createActor(world, "The king", [thing("Crown")], { ownership: { default: level } });
  const token = await placeToken(await openScene(world), king, [4, 4], data);
  await world.settled();
  const seen = seenBy(player, token).actor;
  for (const attempt of [() => seen.pay(1), () => seen.dropPack(), () => seen.lighten()]) {
    expect((await attempt()).ok).toBe(false);
    expect(lastMessage(player)).toContain(name);
  }
});

test("a refusal does not name the sidebar actor behind a disguised unlinked token", async () => {
  const world = await openWorld({ players: 1 });
  const king = await createActor(world, "The king");
  await placeToken(await openScene(world), king, [4, 4], { name: "Old beggar", actorLink: false });
  await world.settled();
  expect((await seenBy(world.players[0], king).pay(1)).details).toEqual({ name: "Someone" });
});

test("a refusal does not name a stash that the player knows nothing of", async () => {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  await seenBy(player, await createActor(world, "Smugglers' cache", [], { type: "stash" })).pay(1);
  expect(lastMessage(player)).toBe("The GM has not opened that stash to players.");
});
