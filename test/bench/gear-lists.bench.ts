import Papa from "papaparse";
import { formatGear, parseGear } from "../../src/exchange/index.ts";
import { openWorld } from "../support/world.ts";
import { ms, type Row, time } from "./measure.ts";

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
  return rows;
}
