import { closeBrowser, openTable } from "../support/browser.ts";
import { makeItems, PORTER } from "./inventories.ts";
import { median, ms, type Row, seeded } from "./measure.ts";

const SIZES = [100, 1000, 10_000];
const WRITE_MS = 400;
const LATENCY_MS = 50;
const GOAL_MS = WRITE_MS / 4;

// Each gesture runs in the player's page. It gets ready, and returns what is to be timed.
const GESTURES = {
  "A drop": `async () => {
    const row = find(".pp-item[aria-level='1']:not(.holder)");
    const dataTransfer = new DataTransfer();
    row.dispatchEvent(new DragEvent("dragstart", { dataTransfer, bubbles: true }));
    const target = find(\`[data-place=\${row.closest("[data-place=belt]") ? "hidden" : "belt"}] .pp-group-head\`);
    return () => target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`,
  "Drop pack, or pick it up": `async () => () => find("[data-action=dropPack], [data-action=pickUp]").click()`,
  "A split": `async () => {
    find("[data-item-id=pebbles000000000] [data-action=itemMenu]").click();
    [...document.querySelectorAll("[role=menuitem]")].find(({ textContent }) => textContent.startsWith("Split")).click();
    await hook("renderDialogV2");
    return () => document.querySelector(".pp-dialog [data-action=ok]").click();
  }`,
};

/** Resolves with the times until the frame that shows the change has been painted, and until the writer has answered. */
const timed = (gesture: string) => `(async () => {
  const find = (selector) => game.actors.getName("Porter").sheet.element.querySelector(selector);
  const hook = (name) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("No " + name)), 60000);
    Hooks.once(name, resolve);
  });
  const run = await (${gesture})();
  await new Promise((resolve) => setTimeout(resolve, 300));
  const [drawn, answered] = [hook("renderFigureSheet"), hook("packAndPace.inventoryChange")];
  const start = performance.now();
  run();
  await drawn;
  if (!find(".pp-saving:not(:empty)")) throw new Error("The sheet was drawn without the gesture.");
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const shown = performance.now() - start;
  await answered;
  return [shown, performance.now() - start];
})()`;

export default async function (): Promise<Row[]> {
  const random = seeded(5);
  const times = new Map(Object.keys(GESTURES).map((name) => [name, [] as number[][]]));
  for (const size of SIZES) {
    const table = await openTable({ players: 1 });
    const [player] = table.players;
    const pebbles = {
      _id: "pebbles000000000",
      name: "Pebbles",
      type: "gear",
      sort: -1,
      system: { place: "worn", quantity: 4096 },
    };
    const items = [...makeItems(Math.min(size, 9980), random), pebbles];
    const source = { name: "Porter", type: "character", system: PORTER, ownership: { default: 3 }, items };
    await table.gm.evaluate(async (data) => (await Actor.create(data)).id, source);
    await player.waitForFunction(() => game.actors.getName("Porter"));
    await player.evaluate(async () => (await game.actors.getName("Porter").sheet.render(true)).id);
    await table.setFault({ delay: WRITE_MS });
    await table.gm.evaluate((latency) => standIn.control({ latency }), LATENCY_MS);
    for (const [name, gesture] of Object.entries(GESTURES).reverse()) {
      const rounds = [];
      for (let round = 0; round < (size > 1000 ? 2 : 7); round++)
        rounds.push(await player.evaluate(timed(gesture)));
      times.get(name).push([0, 1].map((index) => median(rounds.map((each) => each[index]))));
    }
    await table.close();
  }
  await closeBrowser();
  return [...times].flatMap(([name, list]) => [
    {
      name: `${name}: a player sees it, ${SIZES.join(" / ")} items, writes of ${WRITE_MS} ms`,
      result: list.map(([shown]) => ms(shown)).join(" / "),
      goal: `within ${GOAL_MS} ms up to 1000 items`,
      met: list.slice(0, 2).every(([shown]) => shown <= GOAL_MS),
    },
    { name: `${name}: the writer answers`, result: list.map(([, answered]) => ms(answered)).join(" / ") },
  ]);
}
