import { expect, test } from "vitest";
import { contentsOf, createActor, lastMessage, seenBy } from "../../support/gear.ts";
import { sp } from "../../support/shops.ts";
import { openWorld } from "../../support/world.ts";

async function open() {
  const world = await openWorld({ players: 1 });
  const vala = await createActor(world, "Vala", [sp(5)], { owners: world.players });
  return { world, api: world.gm.game.system.api, both: [vala, await createActor(world, "Bob")] };
}

test("the GM hands out the fewest coins that make an amount, or just those named, and the owners are told", async () => {
  const { world, api, both } = await open();
  await api.payEach(both, 12.1);
  await api.payEach(both, { sp: 50 });
  expect(contentsOf(both[0])).toEqual([
    "back: Silver coin ×57",
    "belt: Copper coin ×1",
    "belt: Gold coin ×1",
  ]);
  expect(both[1].purse).toBe(62.1);
  const { content, whisper } = world.gm.game.messages.contents.at(-1);
  expect(content).toContain("Vala and Bob each got 50 sp.");
  expect(whisper).toContain(world.players[0].game.user.id);
});

test("no coins come of a bad amount, or for a player", async () => {
  const { world, api, both } = await open();
  const [player] = world.players;
  world.writes.length = 0;
  for (const amount of [0, -1, 0.05, NaN, "5", null, undefined, { pp: 1 }, { sp: 1.5 }])
    expect((await api.payEach(both, amount)).reason).toBe("notInCoins");
  expect((await api.payEach([], 1)).reason).toBe("nobodyChosen");
  expect((await player.game.system.api.payEach([seenBy(player, both[0])], 1)).reason).toBe("coinsByGm");
  expect(world.writes).toEqual([]);
});

test("if one of several cannot pay, nobody is charged, and the GM is told who", async () => {
  const { world, api, both } = await open();
  await api.chargeEach(both, 2);
  expect(lastMessage(world.gm)).toMatch(/Nobody was charged, because Bob cannot pay/);
  await api.payEach([both[1]], 10);
  await api.chargeEach(both, 2);
  expect(both.map(({ purse }) => purse)).toEqual([3, 8]);
});
