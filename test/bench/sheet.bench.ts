import { closeBrowser, count, openTable } from "../support/browser.ts";
import { makeItems, PORTER } from "./inventories.ts";
import { median, ms, type Row, seeded } from "./measure.ts";

/** Drops a row on a place, and resolves with the time until the frame after the render has been painted. */
async function dropAndPaint([actorId, round]) {
  const actor = game.actors.get(actorId);
  const item = actor.itemTypes.gear[round];
  const target = actor.sheet.element.querySelector(
    `[data-place=${item.system.place === "belt" ? "worn" : "belt"}] .pp-group-head`,
  );
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", JSON.stringify(item.toDragData()));
  await new Promise((resolve) => setTimeout(resolve, 200));
  const rendered = new Promise((resolve) => Hooks.once("renderFigureSheet", resolve));
  const start = performance.now();
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  await rendered;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

async function open(items) {
  const actor = await Actor.create(items);
  const start = performance.now();
  await actor.sheet.render(true);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return [actor.id, performance.now() - start];
}

export default async function (): Promise<Row[]> {
  const random = seeded(3);
  const rows: Row[] = [];
  const medians = [];
  for (const [size, budget] of [
    [100, 50],
    [1000, 150],
    [10_000, undefined],
  ]) {
    const table = await openTable();
    const { gm } = table;
    const [id, opening] = await gm.evaluate(open, {
      name: "Porter",
      type: "character",
      system: PORTER,
      items: makeItems(size, random),
    });
    const times = [];
    for (let round = 0; round < (budget ? 15 : 3); round++)
      times.push(await gm.evaluate(dropAndPaint, [id, round]));
    const { writes, renders } = await count(gm, () => gm.evaluate(dropAndPaint, [id, 16]));
    medians.push(median(times));
    rows.push(
      { name: `First opening of a sheet, ${size} items`, result: ms(opening) },
      {
        name: `Drop to painted sheet, ${size} items`,
        result: `${ms(median(times))}, ${writes} write, ${renders} render`,
        ...(budget && { goal: `within ${budget} ms`, met: median(times) <= budget }),
      },
    );
    await table.close();
  }
  await closeBrowser();
  const growth = medians[1] / medians[0];
  return [
    ...rows,
    {
      name: "Ten times the items",
      result: `${growth.toFixed(1)} × as long`,
      goal: "at most 12 ×",
      met: growth <= 12,
    },
  ];
}
