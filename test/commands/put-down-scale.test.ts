import { expect, test } from "vitest";
import { cellOf } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";

test("putting down many things after a move notes the move once, and it can no longer be undone", async () => {
  const { world, actor, own, mine, token, settle } = await openSkirmish();
  const nails = Array.from({ length: 30 }, (_, index) => ({ name: `Nail ${index}`, type: "gear" }));
  await settle(actor.createEmbeddedDocuments("Item", nails));
  await mine.drag([5, 6]);
  world.writes.length = 0;
  expect(
    await settle(
      own.moveItems(
        own.items.map(({ id }) => id),
        "ground",
      ),
    ),
  ).toMatchObject({ ok: true });
  expect(world.writes.filter(({ documentName }) => documentName === "Combatant")).toHaveLength(1);
  await mine.undo();
  expect(cellOf(token)).toEqual([5, 6]);
});
