import { expect, test } from "vitest";
import { box, contentsOf, countOf, createActor, idOf, inside, seenBy, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const GEAR = [box("Box"), thing("Gem", inside("Box")), thing("Rope", { quantity: 5 })];

test("goods are kept if a socket message does not reach the sender's other tabs", async () => {
  const world = await openWorld({ switches: { socketSkipsOwnTabs: true } });
  const [ann, bob] = [await createActor(world, "Ann", GEAR), await createActor(world, "Bob")];
  const tabs = [world.gm, await world.join("gm")];
  const give = (tab) => seenBy(tab, ann).giveItems([idOf("Rope")], seenBy(tab, bob), { quantity: 2 });
  const together = await Promise.all(tabs.map(give));
  await world.settled();
  const given = 2 * together.filter(({ ok }) => ok).length;
  expect([countOf(ann, "Rope"), countOf(bob, "Rope")]).toEqual([5 - given, given]);
  expect((await seenBy(tabs[1], ann).giveItems([idOf("Box")], seenBy(tabs[1], bob))).ok).toBe(true);
  await world.settled();
  expect(contentsOf(bob)).toContain("back: Box > Gem ×1");
});
