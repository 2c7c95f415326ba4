import Papa from "papaparse";
import { formatGear, parseGear } from "../../src/exchange/index.ts";
import { SLOW_LISTS } from "../support/slow-lists.ts";
import { openWorld } from "../support/world.ts";
import { ms, type Row, seeded, time } from "./measure.ts";

const lines = (length, line) => Array.from({ length }, (_, index) => line(index)).join("\n");

/** Every tenth row is a container, which holds the nine below it. */
function tableOf(rows) {
  const row = (index) =>
    index % 10 === 0
      ? `Box ${index},container,1,2,stored,`
      : `Nail ${index},gear,3,0.25,,Box ${index - (index % 10)}`;
  return `name,type,qty,weight (lb),place,container\n${lines(rows, row)}`;
}

async function newActor() {
  const { gm } = await openWorld();
  return gm.Actor.create({ name: "Porter", type: "character" });
}

const PIECES = [
  ...'1 .,;|\t"()[]*_#x-/:½$\n'.split(""),
  "1g",
  " lb",
  " gp",
  "name",
  "mass",
  "total",
  "  ",
  "--",
  "1,000",
  "a",
];
const HEADERS = [
  "",
  "name,mass,cost,qty,damage,container\n",
  "|Item|Wt|\n|--|--|\n",
  "Item  Weight\n",
  "name,",
];

/** Repeats random pieces, in one line or many, and keeps the list whose time grows most with its size. */
async function fuzzForTime(lists): Promise<Row[]> {
  const random = seeded(18);
  const pick = (from) => from[Math.floor(random() * from.length)];
  let worst = { growth: 0, slowest: 0 };
  for (let round = 0; round < lists; round++) {
    const piece = Array.from({ length: pick([1, 2, 3, 5]) }, () => pick(PIECES)).join("");
    const unit = pick([piece, `A ${piece.repeat(280 / piece.length)}x\n`]);
    const header = pick(HEADERS);
    const timeOf = (size, rounds) => time(rounds, () => header + unit.repeat(size / unit.length), parseGear);
    const large = await timeOf(80_000, 1);
    // Short times are mostly noise, and a long one is measured again.
    if (large < 30) continue;
    const [small, again] = [await timeOf(80_000, 3), await timeOf(320_000, 3)];
    worst = { growth: Math.max(worst.growth, again / small), slowest: Math.max(worst.slowest, again) };
  }
  return [
    { name: `The slowest of ${lists} random lists, at 320 kB`, result: ms(worst.slowest) },
    {
      name: "The most that time grows with 4 times the text",
      result: `${worst.growth.toFixed(1)} times`,
      goal: "at most 8, where a square would give 16",
      met: worst.growth <= 8,
    },
  ];
}

export default async function (): Promise<Row[]> {
  const rows: Row[] = [];
  const measure = async (name, rounds, prepare, run) =>
    rows.push({ name, result: ms(await time(rounds, prepare, run)) });
  for (const size of [100, 1000, 10_000]) {
    const table = tableOf(size);
    const count = size.toLocaleString("en");
    await measure(
      `Split ${count} rows into cells, with Papa alone`,
      15,
      () => table,
      (text) => Papa.parse(text),
    );
    await measure(`Parse a table of ${count} rows`, 15, () => table, parseGear);
    await measure(
      `Parse a plain list of ${count} lines`,
      15,
      () => lines(size, (index) => `3 x Nail ${index}, 4 oz`),
      parseGear,
    );
    await measure(`Export ${count} items`, 15, () => parseGear(table).items, formatGear);
    await measure(`Import ${count} rows to an actor, on the stand-in`, 3, newActor, (actor) =>
      actor.importGear(table),
    );
  }
  await measure("Refuse a list of 100,000 rows", 5, () => tableOf(100_000), parseGear);
  await measure("Refuse a list of 6 MB", 5, () => "x".repeat(6e6), parseGear);
  for (const [name, list] of Object.entries(SLOW_LISTS))
    await measure(name, 5, () => list(2 ** 20), parseGear);
  return [...rows, ...(await fuzzForTime(400))];
}
