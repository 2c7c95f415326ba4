import { expect, test } from "vitest";
import { makeItems, PORTER } from "../bench/inventories.ts";
import { seeded } from "../bench/measure.ts";
import { openTable } from "../support/browser.ts";

test("opening and closing a sheet 200 times leaves nothing behind", async () => {
  const { gm } = await openTable();
  const data = { name: "Porter", type: "character", system: PORTER, items: makeItems(100, seeded(4)) };
  await gm.evaluate((source) => Actor.create(source).then(Boolean), data);
  const devtools = await gm.context().newCDPSession(gm);

  async function after(times) {
    await gm.evaluate(async (count) => {
      const { sheet } = game.actors.getName("Porter");
      for (let time = 0; time < count; time++) await (await sheet.render(true)).close({ animate: false });
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100)));
    }, times);
    for (let pass = 0; pass < 3; pass++) await devtools.send("HeapProfiler.collectGarbage");
    return {
      ...(await devtools.send("Memory.getDOMCounters")),
      ...(await devtools.send("Runtime.getHeapUsage")),
    };
  }

  const [warm, used] = [await after(30), await after(200)];
  expect(used.nodes).toBeLessThanOrEqual(warm.nodes + 50);
  expect(used.jsEventListeners).toBeLessThanOrEqual(warm.jsEventListeners + 5);
  expect(used.usedSize - warm.usedSize).toBeLessThan(1_000_000);
});
