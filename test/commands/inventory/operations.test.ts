import { expect, test } from "vitest";
import { createActor, idOf, lastMessage, thing } from "../../support/gear.ts";
import { openWorld } from "../../support/world.ts";

test("an operation with any field missing or of any wrong type is answered, and never throws", async () => {
  const world = await openWorld();
  const { api } = world.gm.game.system;
  const actor = await createActor(world, "Vala", [thing("Coin", { value: 1, quantity: 9 }, "coin")]);
  const [holder, to, itemId] = [actor.uuid, (await createActor(world, "Bob")).uuid, idOf("Coin")];
  const itemIds = [itemId];
  const sound = [
    { kind: "move", itemIds, to, destination: { place: "belt" }, quantity: 1, beforeId: "" },
    { kind: "add", items: [thing("Rope")], destination: { place: "belt" } },
    { kind: "split", itemId, quantity: 1 },
    { kind: "use", itemId, quantity: 1 },
    { kind: "setQuantity", itemId, quantity: 1 },
    { kind: "setState", itemIds, state: { keep: true } },
    { kind: "delete", itemIds, contents: "keep" },
    { kind: "pay", itemIds, amount: 1 },
    { kind: "shareCoins", among: [to] },
  ].map((operation) => ({ ...operation, holder }));
  for (const operation of sound) {
    expect(api.previewInventory([operation]).ok, operation.kind).toBe(true);
    for (const field of Object.keys(operation))
      for (const value of [
        undefined,
        null,
        -1,
        "x",
        true,
        {},
        [null],
        [{}],
        [{ _id: "a", type: "gear", system: 1 }],
      ])
        expect(api.previewInventory([{ ...operation, [field]: value }]).ok).toBeTypeOf("boolean");
  }

  world.writes.length = 0;
  for (const list of [
    null,
    [null],
    [{}],
    [{ kind: "add", holder }],
    [{ kind: "shareCoins", holder }],
    [sound[0], { kind: "setState", holder, itemIds }],
  ])
    expect((await api.changeInventory(list)).ok).toBe(false);
  expect([lastMessage(world.gm), world.writes]).toEqual([
    expect.stringMatching(/Operation 2 \(setState\).*“state”/),
    [],
  ]);
});
