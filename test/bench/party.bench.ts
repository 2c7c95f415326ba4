import { planLighten, planShare } from "../../src/rules/index.ts";
import { closeBrowser, openTable } from "../support/browser.ts";
import { openWorld } from "../support/world.ts";
import { median, ms, type Row, seeded, time } from "./measure.ts";
import { KINDS, loadedFigure, loadedParty, partyWithBags } from "./party-inputs.ts";

/** Set SEED to measure on other inputs. */
const SEED = Number(process.env.SEED ?? 9000);
const random = (round: number) => seeded(Math.imul(SEED + round, 2_654_435_761));

const PARTIES = {
  "lightly loaded": { fill: 0.24 },
  "half loaded": { fill: 0.48 },
  "at its limit": { fill: 0.95 },
  "with a hoard too large to carry": { fill: 0.3, hoard: 2 },
};

function within(limit: number | undefined, name: string, milliseconds: number, more = ""): Row {
  return {
    name,
    result: ms(milliseconds) + more,
    ...(limit && { goal: `within ${limit} ms`, met: milliseconds <= limit }),
  };
}

/** The median and the slowest of several inputs, each timed three times. The goal holds for the slowest. */
async function overInputs(limit, name, inputs, plan, isProved) {
  const times = [];
  for (const input of inputs) times.push(await time(3, () => input, plan));
  const proved = inputs.map((input) => plan(input)).filter(isProved).length;
  return within(
    limit,
    name,
    Math.max(...times),
    ` at worst, median ${ms(median(times))}; ${proved} of ${inputs.length} proved`,
  );
}

async function throughRules() {
  const rows = [];
  const lighten = (figure) => planLighten(figure, "unencumbered");
  const isBest = ({ unproved }) => !unproved;
  for (const kind of KINDS) {
    const figures = Array.from({ length: 10 }, (_, round) => loadedFigure(random(round), 500, kind));
    rows.push(await overInputs(50, `planLighten, 500 ${kind} items`, figures, lighten, isBest));
  }
  const tenfold = KINDS.map((kind, round) => loadedFigure(random(round), 5000, kind));
  rows.push(await overInputs(undefined, "planLighten, 5,000 items of each kind", tenfold, lighten, isBest));
  const parties = (items, shape) =>
    KINDS.map((kind, round) => loadedParty(random(round), { members: 8, items, kind, ...shape }));
  const isFastest = ({ proved }) => proved.speed;
  for (const [name, shape] of Object.entries(PARTIES))
    rows.push(
      await overInputs(
        250,
        `planShare, 600 items, 8 carriers ${name}`,
        parties(600, shape),
        planShare,
        isFastest,
      ),
    );
  rows.push(
    await overInputs(
      undefined,
      "planShare, 6,000 items, 8 carriers half loaded",
      parties(6000, { fill: 0.48 }),
      planShare,
      isFastest,
    ),
  );
  return [...rows, ...(await withBags())];
}

async function withBags() {
  const rows = [];
  for (const name of ["at its limit", "with a hoard too large to carry"]) {
    const times = [];
    for (const bags of [80, 400, 2000])
      times.push(await time(3, (round) => partyWithBags(random(round), bags, PARTIES[name]), planShare));
    rows.push({
      name: `planShare, 80 / 400 / 2,000 bags of fixed mass, a party ${name}`,
      result: times.map(ms).join(" / "),
      goal: "at most 25-fold",
      met: times[2] <= 25 * times[0],
    });
  }
  return rows;
}

const PORTER = loadedFigure(random(1), 500, "everyday");
const MEMBERS = loadedParty(random(2), { members: 8, items: 600, kind: "everyday", fill: 0.48 }).members.map(
  ({ figure }) => figure,
);

async function throughDocuments() {
  const { Actor, game } = (await openWorld()).gm;
  const [porter, ...members] = await Actor.createDocuments(structuredClone([PORTER, ...MEMBERS]));
  const { proposeSharing, shareLoad } = game.system.api;
  const undoing = (actor) => (round) => round > 0 && actor.undoInventory();
  const changed = (await proposeSharing(members)).operations[0].holder;
  await porter.saveLoadout("Travel");
  return [
    within(
      undefined,
      "actor.lighten, 500 items, with its writes",
      await time(5, undoing(porter), () => porter.lighten()),
    ),
    within(
      undefined,
      "actor.previewLoadout, 500 items",
      await time(
        9,
        () => {},
        () => porter.previewLoadout("Travel"),
      ),
    ),
    within(
      250,
      "api.proposeSharing, 600 items",
      await time(
        9,
        () => {},
        () => proposeSharing(members),
      ),
    ),
    within(
      undefined,
      "api.shareLoad, 600 items, with its writes",
      await time(5, undoing(members.find(({ uuid }) => uuid === changed)), () => shareLoad(members)),
    ),
  ];
}

/** Runs in the page: the time until a window is painted, and the longest that the page could not respond meanwhile. */
const OPEN_WINDOW = `async (open) => {
  const { port1, port2 } = new MessageChannel();
  let [last, pause, isOpen] = [performance.now(), 0, false];
  port1.onmessage = () => {
    pause = Math.max(pause, performance.now() - last);
    last = performance.now();
    if (!isOpen) port2.postMessage(0);
  };
  port2.postMessage(0);
  const start = last;
  await game.system.api[open](open === "openLighten" ? game.actors.getName("Porter") : undefined);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  isOpen = true;
  const result = { total: performance.now() - start, pause };
  for (const app of foundry.applications.instances.values()) if (app.id.startsWith("pp-")) await app.close();
  return result;
}`;

async function throughWindows() {
  const { gm } = await openTable();
  await gm.evaluate(
    async (figures) => game.system.api.setPartyMembers((await Actor.createDocuments(figures)).slice(1)),
    [PORTER, ...MEMBERS],
  );
  const rows = [];
  const windows = {
    openLighten: "Lighten my load, 500 items",
    openParty: "Party, 600 items",
    openSharing: "Share the load, 600 items",
  };
  for (const [open, name] of Object.entries(windows)) {
    const rounds = [];
    for (let round = 0; round < 7; round++) rounds.push(await gm.evaluate(`(${OPEN_WINDOW})("${open}")`));
    const [total, pause] = ["total", "pause"].map((key) => median(rounds.map((each) => each[key])));
    rows.push(
      within(undefined, `${name}: until painted`, total),
      within(100, `${name}: longest pause`, pause),
    );
  }
  await closeBrowser();
  return rows;
}

export default async function (): Promise<Row[]> {
  return [...(await throughRules()), ...(await throughDocuments()), ...(await throughWindows())];
}
