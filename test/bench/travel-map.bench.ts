import { createActor } from "../support/gear.ts";
import { at, drawRegion, openScene, placeToken } from "../support/scenes.ts";
import { mapOf } from "../support/travel-map.ts";
import { openWorld } from "../support/world.ts";
import { makeParty } from "./journey.bench.ts";
import { median, ms, type Row, seeded } from "./measure.ts";

const TERRAINS = ["road", "rough", "mountain"];

/** Milliseconds of this process's own work, which other programs on the machine do not lengthen. */
function cpu() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function timed(run: () => unknown) {
  const start = cpu();
  run();
  return cpu() - start;
}

/** A map of so many hexes with twelve Regions and an inn, all of which the party can reach. */
async function openMap(world, actor, [rows, columns, type]: number[]) {
  const size = { width: columns * 100, height: Math.round(rows * 86.6) };
  const scene = await openScene(world, { type, distance: 200 / columns, units: "km" }, size);
  const random = seeded(1);
  for (let index = 0; index < 12; index++) {
    const [i, j] = [Math.floor(random() * rows * 0.7), Math.floor(random() * columns * 0.8)];
    const system = { terrain: TERRAINS[index % 3], water: index % 2 === 0 };
    await drawRegion(scene, [i, j], [i + rows / 5, j + columns / 5], { type: "country", system });
  }
  await drawRegion(scene, [1, 1], [2, 2], { type: "country", system: { inn: true } });
  return { scene, token: await placeToken(scene, actor, [2, 2]) };
}

/** One shading, from the party's gear to the shapes. Drawing those is Foundry's work. `hook` is what causes it. */
function timeShading({ canvas, Hooks }, hook: string) {
  const layer = canvas.interface.grid;
  const drawing = layer.getHighlightLayer("pack-and-pace.range");
  let shapes = 0;
  drawing.drawPolygon = () => ++shapes && drawing;
  return new Promise<{ taken: number; shapes: number }>((resolve) => {
    drawing.clear = () => {
      const start = cpu();
      queueMicrotask(() => resolve({ taken: cpu() - start, shapes }));
    };
    Hooks.callAll(hook, canvas.scene, {});
  });
}

export default async function (): Promise<Row[]> {
  const world = await openWorld();
  const actors = [];
  for (const { system, items } of makeParty(8, 60))
    actors.push(await createActor(world, "Porter", items, { system }));
  const members = actors.map((actor) => actor.toObject());
  const forecast = () => world.gm.game.system.api.planJourney({ members, days: 60 });
  const results = [];
  for (const size of [
    [40, 50, 2],
    [80, 100, 2],
    [40, 50, 0],
  ]) {
    const { scene, token } = await openMap(world, actors[0], size);
    const gm = mapOf(world, world.gm, token);
    await gm.shading();
    const [forecasts, warm, cold] = [[], [], []];
    for (let round = 0; round < 40; round++) {
      forecasts.push(timed(forecast));
      warm.push(await timeShading(world.gm, "packAndPace.settingChanged"));
    }
    for (let round = 0; round < 5; round++) cold.push(await timeShading(world.gm, "updateScene"));
    const drag = median(
      Array.from({ length: 40 }, (_, step) =>
        timed(() => gm.hover(at(scene, [size[0] - 2, size[1] - 2 - (step % 9)]))),
      ),
    );
    const [again, first] = [warm.slice(15), cold].map((each) => median(each.map(({ taken }) => taken)));
    results.push({ forecast: median(forecasts.slice(15)), again, first, drag, shapes: warm[0].shapes });
  }
  const [small, large, gridless] = results;
  return [
    {
      name: "Travel ruler, 8 members of 100 items, across 2,000 hexes",
      result: ms(small.drag),
      goal: "within a frame of 16 ms",
      met: small.drag <= 16,
    },
    {
      name: `Range on 2,000 hexes (${small.shapes} shapes), after a change to the party`,
      result: `${ms(small.again)}, ${(small.again / small.forecast).toFixed(2)} × a forecast of 60 days`,
      goal: "at most 5 ×",
      met: small.again <= 5 * small.forecast,
    },
    {
      name: "The same after a change to the map",
      result: `${ms(small.first)}, ${(small.first / small.forecast).toFixed(2)} × that forecast`,
      goal: "at most 5 ×",
      met: small.first <= 5 * small.forecast,
    },
    {
      name: `Range on 8,000 hexes (${large.shapes} shapes)`,
      result: `${ms(large.again)}, ${(large.again / small.again).toFixed(2)} × that for 2,000`,
      goal: "at most 4 ×, and a tenth for noise",
      met: large.again <= 4.4 * small.again,
    },
    {
      name: `Range on the smaller map without its grid (${gridless.shapes} shapes)`,
      result: `${ms(gridless.again)}, and ${ms(gridless.first)} after a change to the map`,
      goal: "at most 5 × a forecast",
      met: gridless.first <= 5 * small.forecast,
    },
    {
      name: "Travel ruler on that map",
      result: ms(gridless.drag),
      goal: "within a frame of 16 ms",
      met: gridless.drag <= 16,
    },
  ];
}
