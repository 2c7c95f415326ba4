// Each stated limit, at its edge and one past it.
import { expect, test } from "vitest";
import { box, createActor, inside, lastMessage, stored, thing } from "../support/gear.ts";
import { expectViolation } from "../support/violations.ts";
import { openWorld } from "../support/world.ts";

test("an actor holds 10,000 items and no more, by any route", async () => {
  const world = await openWorld();
  const pebbles = Array.from({ length: 9999 }, (_, index) => thing(`Pebble ${index}`, { quantity: 2 }));
  const [actor, giver] = [
    await createActor(world, "Hoarder", pebbles),
    await createActor(world, "Giver", [thing("Gift")]),
  ];
  const extra = [{ name: "Straw", type: "gear" }];
  expect((await actor.addItems(extra)).ok).toBe(true);
  world.writes.length = 0;
  const refusals = [
    await actor.addItems([{ name: "Last straw", type: "gear" }]),
    await giver.items.getName("Gift").giveTo(actor),
    await actor.items.contents[0].split(1),
  ];
  expect(refusals.map(({ reason }) => reason)).toEqual(Array(3).fill("tooManyItems"));
  await actor.createEmbeddedDocuments("Item", extra);
  expect([actor.items.size, world.writes, lastMessage(world.gm)]).toEqual([
    10_000,
    [],
    "An actor holds at most 10,000 items.",
  ]);
});

test("containers nest 16 deep and no deeper, by any route", async () => {
  const world = await openWorld();
  const chain = (length) =>
    Array.from({ length }, (_, index) => box(`Box ${index}`, index ? inside(`Box ${index - 1}`) : {}));
  const actor = await createActor(world, "Nester", [box("Extra")]);
  expect((await actor.addItems(stored(chain(17)))).reason).toBe("tooDeep");
  expect((await actor.addItems(stored(chain(16)))).ok).toBe(true);
  const [extra, innermost] = [actor.items.getName("Extra"), actor.items.getName("Box 15")];
  expect((await extra.moveTo(innermost)).reason).toBe("tooDeep");
  await extra.update({ system: inside(innermost.id) });
  expect([extra.system.place, lastMessage(world.gm)]).toEqual(["back", "Containers nest at most 16 deep."]);
});

test("a stack holds 1,000,000,000 and no more, and two that would pass that stay apart", async () => {
  const world = await openWorld({ switches: {} });
  const actor = await createActor(world, "Miser", [thing("Dust", { mass: 1e-9 })]);
  const dust = actor.items.getName("Dust");
  expect([(await dust.setQuantity(1e9)).ok, (await dust.setQuantity(1e9 + 1)).reason]).toEqual([
    true,
    "quantityLimit",
  ]);
  await dust.update({ system: { quantity: 1e9 + 1 } });
  expectViolation(/cannot be above 1,000,000,000/);
  expect(actor.system.derived.load.mass).toBe(1);
  await actor.addItems([{ name: "Dust", type: "gear", system: { mass: 1e-9 } }]);
  expect(actor.items.map(({ system }) => system.quantity)).toEqual([1e9, 1]);
  expect((await dust.merge()).reason).toBe("quantityLimit");
});

test("a gear list has 10,000 rows or 5 MB, and no more", async () => {
  const { parseGear } = (await openWorld()).gm.game.system.api;
  const rows = (length) => `name\n${"Pebble\n".repeat(length)}`;
  const bytes = (length) => "name,description\nBook,".padEnd(length, "a");
  const counts = [rows(10_000), rows(10_001), bytes(5_000_000), bytes(5 * 2 ** 20 + 1)]
    .map(parseGear)
    .map(({ items, problems }) => [items.length, problems.length]);
  expect(counts).toEqual([
    [10_000, 0],
    [0, 1],
    [1, 0],
    [0, 1],
  ]);
});
