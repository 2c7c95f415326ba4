import { afterEach, describe, expect, test, vi } from "vitest";
import { countOf, createActor, seenBy } from "../../support/gear.ts";
import { dragToScene, gold, paste } from "../../support/holders.ts";
import { openScene } from "../../support/scenes.ts";
import { fakeTime, pass } from "../../support/time.ts";
import { openWorld } from "../../support/world.ts";

afterEach(() => vi.useRealTimers());

/** A player has Vala with 10 gold, and the unlinked token of a wolf with 100. */
async function openTable() {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  fakeTime();
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const scene = await openScene(world);
  const vala = await createActor(world, "Vala", [{ ...gold(10), name: "Silver" }], { owners: [player] });
  const wolf = await createActor(world, "Wolf", [gold(100)], { type: "creature" });
  const token = await dragToScene(scene, wolf, [1, 1]);
  await token.actor.update({ ownership: vala.ownership });
  await pass(world, 1000);
  const [own, beast] = [seenBy(player, vala), seenBy(player, token).actor];
  const changes = { take: () => own.takeAll(beast), give: () => beast.takeAll(own) };
  const delayWrite = (number) => {
    let count = 0;
    world.setFault(({ documentName }) =>
      documentName === "Item" && count++ === number ? { delay: 4000 } : {},
    );
  };
  const totals = () =>
    ["Gold", "Silver"].map((name) =>
      scene.tokens.reduce((sum, { actor }) => sum + countOf(actor, name), countOf(vala, name)),
    );
  return { world, scene, vala, token, changes, delayWrite, totals };
}

const ENDINGS = {
  "cut and pasted": (gm, token) => paste(gm, token, token.parent, [2, 2], { cut: true }),
  "deleted and brought back": async (gm, token) => {
    await token.delete();
    await new Promise((resolve) => setTimeout(resolve, 20_000));
    await gm.canvas.tokens.undoHistory();
  },
  linked: (_gm, token) => token.update({ actorLink: true }),
};

describe.each(Object.keys(ENDINGS))("an unlinked token that is %s", (ending) => {
  const cases = [1, 2].flatMap((tabs) => ["take", "give"].map((change) => [change, tabs]));

  test.each(cases)("in mid-%s loses and doubles nothing, with the GM in %d tabs", async (change, tabs) => {
    for (const late of [0, 1, 2, 3]) {
      const { world, token, changes, delayWrite, totals } = await openTable();
      const gm = tabs === 1 ? world.gm : await world.join("gm");
      delayWrite(late);
      void changes[change]();
      await pass(world, 500);
      void ENDINGS[ending](gm, seenBy(gm, token));
      await pass(world, 60_000);
      expect(totals(), `with write ${late} late`).toEqual([100, 10]);
    }
  });

  test("is not looted by a request that waits behind that", async () => {
    const { world, vala, token, changes, delayWrite, totals } = await openTable();
    delayWrite(0);
    void vala.items.getName("Silver").moveTo("belt");
    await pass(world, 100);
    void ENDINGS[ending](world.gm, token);
    await pass(world, 4000 - 101);
    void changes.take();
    await pass(world, 60_000);
    expect(totals()).toEqual([100, 10]);
  });
});
