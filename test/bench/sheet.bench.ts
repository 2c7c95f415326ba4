import { closeBrowser, count, openTable, ready } from "../support/browser.ts";
import { makeItems, PORTER } from "./inventories.ts";
import { median, ms, type Row, seeded } from "./measure.ts";

const SIZES = [100, 1000, 10_000];
/** How many times as long as at the first size a gesture may take at the others. */
const GROWTH = [1.5, 5];
/** Even, so that the search ends cleared and the pack picked up. */
const ROUNDS = Number(process.env.ROUNDS ?? 10);

// Each gesture runs in the page. It gets ready, and returns what is to be timed, which ends when the sheet has changed.
export const GESTURES = {
  "Drop a row on a place": `(actor, round) => {
    const item = actor.itemTypes.gear[round];
    const target = find(\`[data-place=\${item.system.place === "belt" ? "worn" : "belt"}] .pp-group-head\`);
    return () => rendered(() => target.dispatchEvent(dragEvent("drop", item)));
  }`,
  "What-if under a drag": `(actor, round) => {
    const item = actor.itemTypes.gear[round];
    find(".pp-header").dispatchEvent(dragEvent("dragend", item));
    document.body.dispatchEvent(dragEvent("dragstart", item));
    return () => new Promise((resolve) => {
      new MutationObserver(resolve).observe(find("[data-part=gauges]"), { childList: true });
      find("[data-place=ground] .pp-group-head").dispatchEvent(dragEvent("dragover", item));
    });
  }`,
  "Type into the search, or clear it": `(actor, round) => () => rendered(() => {
    find(".pp-header").dispatchEvent(new DragEvent("dragend", { bubbles: true }));
    find("[data-search]").value = round % 2 ? "weapon" : "";
    find("[data-search]").dispatchEvent(new Event("input", { bubbles: true }));
  })`,
  "Drop the pack, or pick it up": `() => () => rendered(() => find("[data-action=dropPack], [data-action=pickUp]").click())`,
  "Open the sheet": `async (actor) => {
    await actor.sheet.close({ animate: false });
    return () => actor.sheet.render(true);
  }`,
  "Roll a retrieval": `async (actor) => {
    await actor.moveItems(actor.items.filter(({ system }) => system.place === "hand").map(({ id }) => id), "stored", { waive: true });
    if (!game.combat) await (await Combat.create({ active: true, combatants: [{ actorId: actor.id }] })).startCombat();
    await actor.resetTurn();
    CONFIG.Dice.randomUniform = () => 0.99;
    await quiet();
    const button = "[data-place=belt] [aria-level='1']:not(.holder) [data-action=rollRetrieval]";
    for (find("[data-scrolls-rows]").scrollTop = 0; !find(button); await painted()) find("[data-scrolls-rows]").scrollTop += 600;
    return () => rendered(() => find(button).click());
  }`,
  "Open a shop's counter": `async (actor) => {
    await game.combat?.delete();
    for (const app of foundry.applications.instances.values()) if (app.hasFrame) await app.close({ animate: false });
    return () => game.system.api.openCounter(game.actors.getName("Shop"), game.actors.getName("Buyer"));
  }`,
  // What the gestures that write cannot go below: the stand-in's write, and its preparing of every Item.
  "For comparison, a bare update with no window open": `async (actor, round) => {
    for (const app of foundry.applications.instances.values()) if (app.hasFrame) await app.close({ animate: false });
    return () => actor.itemTypes.gear[round].update({ sort: round });
  }`,
};
const WITH_GOALS = /^(Drop|Type|Open)/;

/**
 * Resolves with the time until the frame that shows the change has been painted, and with the processor time of all
 * that the page does until it is at rest. A sheet shows a gesture before its write, so only the second has all of it.
 */
export const timed = (gesture: string, round: number) => `(async () => {
  const actor = game.actors.getName("Porter");
  const find = (selector) => actor.sheet.element.querySelector(selector);
  const rendered = (act) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The sheet was not drawn after " + act)), 15000);
    Hooks.once("renderFigureSheet", resolve);
    act();
  });
  const dragEvent = (type, item) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify(item.toDragData()));
    return new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true });
  };
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  // Until no window has been drawn for a while, so that no gesture is timed with the end of the last.
  const quiet = () => new Promise((resolve) => {
    let timer;
    const wait = () => (clearTimeout(timer), (timer = setTimeout(() => resolve(Hooks.off("renderApplicationV2", wait)), 100 + actor.items.size / 25)));
    Hooks.on("renderApplicationV2", wait);
    wait();
  });
  const run = await (${gesture})(actor, ${round});
  await quiet();
  const workBefore = await workDone();
  const start = performance.now();
  await run();
  await painted();
  const time = performance.now() - start;
  while (document.querySelector(".pp-saving:not(:empty)")) await quiet();
  await quiet();
  return [time, (await workDone()) - workBefore];
})()`;

/** A page with a figure's sheet open, and a shop. Both have so many items. */
export async function openPage(size: number, random: () => number) {
  const { gm } = await openTable();
  const devTools = await gm.context().newCDPSession(gm);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  await gm.exposeFunction("workDone", async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  });
  // A little under the limit, since a retrieval may split a stack.
  const items = makeItems(Math.min(size, 9990), random);
  const wares = items.map((item) => ({
    ...item,
    system: { mass: item.system.mass, value: 2, place: "stored" },
  }));
  const actors = [
    { name: "Porter", type: "character", system: PORTER, items },
    { name: "Shop", type: "stash", system: { shop: {} }, items: wares },
    { name: "Buyer", type: "character" },
  ];
  await gm.evaluate(async (json) => {
    const [porter] = await Actor.createDocuments(JSON.parse(json));
    await porter.sheet.render(true);
  }, JSON.stringify(actors));
  return gm;
}

/** A page's first sheet: once the page has been idle, and on a page that never is, as straight after `ready`. */
export async function firstSheets(random: () => number): Promise<Row[]> {
  const page = await openPage(SIZES[0], random);
  const rows: Row[] = [];
  for (const when of ["after 3 s of idle time", "straight after ready"]) {
    if (rows.length > 0) await page.addInitScript("requestIdleCallback = () => 0");
    const rounds: number[][] = [];
    for (let round = 0; round < 3; round++) {
      await page.reload();
      await ready(page);
      if (rows.length === 0) await page.waitForTimeout(3000);
      const open = (): Promise<number[]> => page.evaluate(timed(GESTURES["Open the sheet"], round));
      rounds.push([...(await open()), ...(await open())]);
    }
    const [shown, work, , later] = rounds[0].map((_, index) => median(rounds.map((each) => each[index])));
    rows.push({
      name: `A page's first sheet, ${when}: until shown / all work, ${SIZES[0]} items`,
      result: `${ms(shown)} / ${ms(work)}, or ${(work / later).toFixed(1)} × the work of its second`,
    });
  }
  await page.context().close();
  return rows;
}

export default async function (): Promise<Row[]> {
  const random = seeded(Number(process.env.SEED ?? 3));
  const pages = [];
  const counts = [];
  for (const size of SIZES) {
    const page = await openPage(size, random);
    counts.push(await count(page, () => page.evaluate(timed(GESTURES["Drop a row on a place"], 20))));
    pages.push(page);
  }
  const rows: Row[] = [];
  for (const [name, gesture] of Object.entries(GESTURES)) {
    // The sizes take turns, so that a busy moment slows them alike.
    const rounds = pages.map((): number[][] => []);
    for (let round = 1; round <= ROUNDS; round++)
      for (const [index, page] of pages.entries())
        rounds[index].push(await page.evaluate(timed(gesture, round)));
    for (const [index, measure] of ["until shown", "all work"].entries()) {
      const times = rounds.map((each) => median(each.map((round) => round[index])));
      const ratios = times.slice(1).map((time) => time / times[0]);
      rows.push({
        name: `${name}: ${measure}, ${SIZES.join(" / ")} items`,
        result: `${times.map(ms).join(" / ")}, or ${ratios.map((ratio) => ratio.toFixed(1)).join(" / ")} ×`,
        goal: WITH_GOALS.test(name) ? `at most ${GROWTH.join(" / ")} ×` : undefined,
        met: ratios.every((ratio, size) => ratio <= GROWTH[size]),
      });
    }
  }
  for (const page of pages) await page.context().close();
  rows.push(...(await firstSheets(random)));
  await closeBrowser();
  return [
    ...rows,
    {
      name: "A drop's writes and renders, at each size",
      result: counts.map(({ writes, renders }) => `${writes} and ${renders}`).join(" / "),
      goal: "1 and at most 2",
      met: counts.every(({ writes, renders }) => writes === 1 && renders <= 2),
    },
  ];
}
