import { closeBrowser, count, openTable } from "../support/browser.ts";
import { makeItems, PORTER } from "./inventories.ts";
import { median, ms, type Row, seeded } from "./measure.ts";

const SIZES = [100, 1000, 10_000];
const DROP_GOALS = [50, 150];

// Each gesture runs in the page. It gets ready, and returns what is to be timed, which ends when the sheet has changed.
const GESTURES = {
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
  "Roll a retrieval": `async (actor) => {
    await actor.moveItems(actor.items.filter(({ system }) => system.place === "hand").map(({ id }) => id), "stored", { waive: true });
    if (!game.combat) await (await Combat.create({ active: true, combatants: [{ actorId: actor.id }] })).startCombat();
    await actor.resetTurn();
    CONFIG.Dice.randomUniform = () => 0.99;
    return () => rendered(() => find("[data-place=belt] [aria-level='1']:not(.holder) [data-action=rollRetrieval]").click());
  }`,
  "Open the sheet": `async (actor) => {
    await game.combat?.delete();
    await actor.sheet.close({ animate: false });
    return () => actor.sheet.render(true);
  }`,
};

/** Resolves with the time until the frame after the change has been painted. */
const timed = (gesture: string, round: number) => `(async () => {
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
  const run = await (${gesture})(actor, ${round});
  await new Promise((resolve) => setTimeout(resolve, 200));
  const start = performance.now();
  await run();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
})()`;

export default async function (): Promise<Row[]> {
  const random = seeded(3);
  const times = new Map(Object.keys(GESTURES).map((name) => [name, [] as number[]]));
  const counts = [];
  for (const size of SIZES) {
    const table = await openTable();
    const { gm } = table;
    // A little under the limit, since a retrieval may split a stack.
    const source = {
      name: "Porter",
      type: "character",
      system: PORTER,
      items: makeItems(Math.min(size, 9990), random),
    };
    await gm.evaluate(async (data) => (await (await Actor.create(data)).sheet.render(true)).id, source);
    counts.push(await count(gm, () => gm.evaluate(timed(GESTURES["Drop a row on a place"], 20))));
    for (const [name, gesture] of Object.entries(GESTURES)) {
      const rounds = [];
      for (let round = 1; round <= (size > 1000 ? 2 : 12); round++)
        rounds.push(await gm.evaluate(timed(gesture, round)));
      times.get(name).push(median(rounds));
    }
    await table.close();
  }
  await closeBrowser();

  const drops = times.get("Drop a row on a place");
  const growth = drops[1] / drops[0];
  const rows: Row[] = [...times].map(([name, list]) => ({
    name: `${name}, ${SIZES.join(" / ")} items`,
    result: list.map(ms).join(" / "),
  }));
  Object.assign(rows[0], {
    goal: `within ${DROP_GOALS.join(" / ")} ms`,
    met: DROP_GOALS.every((goal, index) => drops[index] <= goal),
  });
  return [
    ...rows,
    {
      name: "A drop, 1000 items against 100",
      result: `${growth.toFixed(1)} × as long`,
      goal: "at most 12 ×",
      met: growth <= 12,
    },
    {
      name: "A drop's writes and renders, at each size",
      result: counts.map(({ writes, renders }) => `${writes} and ${renders}`).join(" / "),
      goal: "1 and 1",
      met: counts.every(({ writes, renders }) => writes === 1 && renders === 1),
    },
  ];
}
