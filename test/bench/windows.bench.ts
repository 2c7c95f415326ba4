// Each feature in a page: how soon its window is painted, and what a deed costs the windows that are open.
import { closeBrowser, count, openTable } from "../support/browser.ts";
import { castOf, deedsOf, setStage } from "./evening.ts";
import { ms, type Row, seeded } from "./measure.ts";

const SIZES = [30, 1000];
const LATENCY_MS = 50;

const WINDOWS = {
  "the sheet": "hero.sheet.render({ force: true })",
  "a shop": `api.openCounter(game.actors.getName("Shop"), hero)`,
  Party: "api.openParty()",
  Journey: "api.openJourney()",
  Import: "api.openGearImport(hero)",
  Clock: "api.openClock()",
  Lighten: "api.openLighten(hero)",
  Sharing: "api.openSharing()",
  "a foe's sheet": `game.actors.getName("Horse").sheet.render({ force: true })`,
  Creation: `api.openCreation(game.actors.getName("Newcomer"))`,
};

/** Resolves with the time until the frame after `work` has been painted. */
const timed = (work: string) => `(async () => {
  const [{ api }, hero] = [game.system, game.actors.getName("Hero")];
  const start = performance.now();
  const outcome = await ${work};
  if (outcome?.reason) throw new Error("Refused: " + outcome.reason);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
})()`;

export default async function (): Promise<Row[]> {
  const results = new Map<string, string[]>();
  for (const size of SIZES) {
    const table = await openTable({ players: 1 });
    const [gm, player] = [table.gm, ...table.players];
    const newcomer = { name: "Newcomer", type: "character", ownership: { default: 3 } };
    const cast = [...castOf(size, seeded(Number(process.env.SEED ?? 19))), newcomer];
    // tsx wraps each named function in a call of `__name`, which a page lacks.
    for (const page of [gm, player]) await page.evaluate("globalThis.__name = (value) => value");
    await gm.evaluate(`(${String(setStage)})(globalThis, ${JSON.stringify(cast)})`);
    await player.waitForFunction(() => game.system.api.partyMembers().length === 4 && game.scenes.active);
    for (const page of [gm, player])
      await page.evaluate(`globalThis.deeds = (${String(deedsOf)})(globalThis)`);
    await gm.evaluate((latency) => standIn.control({ latency }), LATENCY_MS);

    const measure = async (name: string, page, work: string) => {
      let taken;
      const { writes, renders } = await count(player, async () => (taken = await page.evaluate(timed(work))));
      results.set(name, [...(results.get(name) ?? []), `${ms(taken)} (${writes} w, ${renders} r)`]);
    };
    for (const [name, work] of Object.entries(WINDOWS)) await measure(`Open ${name}`, player, work);
    for (const name of await gm.evaluate("Object.keys(deeds)"))
      await measure(name, name.startsWith("GM") ? gm : player, `deeds[${JSON.stringify(name)}]()`);
    await table.close();
  }
  await closeBrowser();
  return [...results].map(([name, list]) => ({
    name: `${name}, ${SIZES.join(" / ")} items each`,
    result: list.join(" / "),
  }));
}
