import { deriveFigure } from "pack-and-pace/rules";
import { openWorld } from "../support/world.ts";
import { makeItems, PORTER } from "./inventories.ts";
import { median, ms, type Row, seeded, time } from "./measure.ts";

/** One in ten of the things that are no containers has uses. */
function makeGear(size: number, random: () => number) {
  return makeItems(size, random).map((item, index) =>
    item.type === "container" || index % 10 > 0
      ? item
      : { ...item, system: { ...item.system, uses: { value: 2, max: 3, mass: 0.5, refillable: true } } },
  );
}

/** The least that any system must do: group the items by container, and sum mass × quantity recursively. */
function floor({ items }) {
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(item.system.containerId);
    if (group) group.push(item);
    else groups.set(item.system.containerId, [item]);
  }
  const sum = (id) => {
    let total = 0;
    for (const item of groups.get(id) ?? []) {
      total += item.system.mass * item.system.quantity + (item.type === "container" ? sum(item._id) : 0);
    }
    return total;
  };
  return sum(null);
}

export default async function (): Promise<Row[]> {
  const random = seeded(1);
  const rows: Row[] = [];
  for (const size of [50, 500, 5000]) {
    const texts = Array.from({ length: 10_000 / size }, () =>
      JSON.stringify({ system: PORTER, items: makeGear(size, random) }),
    );
    const times = [[], []];
    for (let round = 0; round < 120; round++) {
      for (const which of round % 2 ? [0, 1] : [1, 0]) {
        const figures = texts.map((text) => JSON.parse(text));
        const run = which ? (figure) => deriveFigure(figure).load.mass : floor;
        const start = performance.now();
        const total = figures.reduce((sum, figure) => sum + run(figure), 0);
        if (round >= 20 && total > 0) times[which].push((performance.now() - start) / figures.length);
      }
    }
    const [bare, ours] = times.map(median);
    const result = `${ms(ours)}, ${(ours / bare).toFixed(2)} × the floor`;
    rows.push({
      name: `deriveFigure, ${size} items`,
      result,
      goal: "at most 1.5 ×",
      met: ours <= 1.5 * bare,
    });
  }

  const { gm } = await openWorld();
  for (const size of [50, 500, 5000]) {
    const actor = await gm.Actor.create({
      name: "Porter",
      type: "character",
      system: PORTER,
      items: makeGear(size, random),
    });
    const own = await time(
      200,
      () => actor,
      ({ system }) => system.prepareDerivedData(),
    );
    const whole = await time(
      30,
      () => actor,
      () => actor.reset(),
    );
    const items = await time(
      200,
      () => actor,
      () => {
        for (const item of actor.items) item.prepareDerivedData();
        actor.prepareDerivedData();
      },
    );
    rows.push({
      name: `Actor preparation, ${size} items`,
      result: `${ms(whole)}, of which ${ms(own)} is the figure's and ${ms(items)} the items' own figures`,
      goal: "the items add at most a fifth",
      met: items <= (whole - items) / 5,
    });
  }
  return rows;
}
