// Each feature through its method: the work with few and many items, and the wait over a slow connection.
import { openWorld } from "../support/world.ts";
import { castOf, deedsOf, setStage } from "./evening.ts";
import { median, ms, type Row, seeded } from "./measure.ts";

const SIZES = [30, 300, 3000];
const LATENCY_MS = 250;

/** By deed: its times until the user has the answer, and its writes. */
async function play(size: number, rounds: number, latency = 0) {
  const world = await openWorld({ players: 1 });
  await setStage(world.gm, castOf(size, seeded(Number(process.env.SEED ?? 19))));
  await world.settled();
  world.store.latency = latency;
  const [gms, players] = [world.gm, world.players[0]].map(deedsOf);
  const results = new Map(Object.keys(gms).map((name) => [name, { times: [], writes: 0 }]));
  for (let round = 0; round < rounds; round++)
    for (const [name, result] of results) {
      world.requests = 0;
      const start = performance.now();
      const { reason } = await (name.startsWith("GM") ? gms : players)[name]();
      result.times.push(performance.now() - start);
      if (reason) throw new Error(`${name} was refused: ${reason}`);
      await world.settled();
      result.writes = world.requests;
    }
  return results;
}

export default async function (): Promise<Row[]> {
  const slow = await play(SIZES[0], 1, LATENCY_MS);
  const runs = [];
  for (const size of SIZES) runs.push(await play(size, 3));
  return Array.from(slow, ([name, { times, writes }]) => ({
    name: `${name}, ${SIZES.join(" / ")} items each`,
    result: `${runs.map((run) => ms(median(run.get(name).times))).join(" / ")}; ${writes} writes, ${Math.floor(times[0] / LATENCY_MS)} round trips`,
  }));
}
