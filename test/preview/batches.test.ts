import { expect, test } from "vitest";
import { createActor, idOf, seenBy, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

async function open() {
  const world = await openWorld({ players: 1 });
  const actor = await createActor(world, "Ann", [thing("Rope"), thing("Lamp")]);
  const on = (action, payload) => ({ action, documentName: "Item", parent: actor, ...payload });
  const rename = (name) => on("update", { updates: [{ _id: idOf(name), name: `Old ${name}` }] });
  const names = (client) => seenBy(client, actor).items.map(({ name }) => name);
  world.requests = 0;
  async function send(...operations) {
    const result = await world.gm.foundry.documents.modifyBatch(operations);
    await world.settled();
    return { slots: result.length, sender: names(world.gm), others: names(world.players[0]) };
  }
  return { world, actor, on, rename, send };
}

test("a batch is one request", async () => {
  const { world, on, rename, send } = await open();
  const { others } = await send(rename("Rope"), on("delete", { ids: [idOf("Lamp")] }));
  expect([others, world.requests]).toEqual([["Old Rope"], 1]);
});

test("a veto drops only its own entry, and leaves no slot", async () => {
  const { world, rename, send } = await open();
  world.gm.Hooks.on("preUpdateItem", ({ name }) => name !== "Rope");
  expect(await send(rename("Rope"), rename("Lamp"))).toMatchObject({
    slots: 1,
    others: ["Rope", "Old Lamp"],
  });
});

test("an exception cancels the batch", async () => {
  const { world, rename, send } = await open();
  await expect(send(rename("Rope"), rename("Ghost"))).rejects.toThrow("does not exist");
  expect(world.requests).toBe(0);
});

test("a rejected batch resolves, and leaves ghosts on its sender until it asks the server", async () => {
  const { world, actor, rename, send } = await open();
  world.setFault(({ entries }) => (entries[0]._id === idOf("Rope") ? { fail: "before" } : undefined));
  expect(await send(rename("Rope"), rename("Lamp"))).toEqual({
    slots: 1,
    sender: ["Rope", "Old Lamp"],
    others: ["Rope", "Lamp"],
  });
  const { CONFIG, Actor } = world.gm;
  const [stored] = await CONFIG.DatabaseBackend.get(Actor.implementation, { query: { _id: actor.id } });
  expect(stored.items.map(({ name }) => name)).toEqual(["Rope", "Lamp"]);
});

test("a batch that names a document twice is half written", async () => {
  const { rename, send } = await open();
  expect((await send(rename("Rope"), rename("Rope"), rename("Lamp"))).others).toEqual(["Old Rope", "Lamp"]);
});

test("a frozen tab catches up as it thaws, and an interrupted one does not", async () => {
  const { world, actor } = await open();
  const [frozen, interrupted] = [world.players[0], await world.join("player1")];
  frozen.freeze();
  interrupted.interrupt();
  await actor.update({ name: "Anna" });
  await world.settled();
  expect(seenBy(frozen, actor).name).toBe("Ann");
  await frozen.thaw();
  // The system would read the world again as the connection comes back.
  interrupted.game.socket.off("connect");
  interrupted.resume();
  await world.settled();
  expect([frozen, interrupted].map((client) => seenBy(client, actor).name)).toEqual(["Anna", "Ann"]);
});
