import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { crossing, edgesOf, encloses, toPoints } from "../../preview/map/geometry.ts";
import { distanceTo } from "../../src/rules/movement/lines.ts";
import { openCrowd } from "../support/figures.ts";
import { drawRegion, GRIDS, terrain } from "../support/scenes.ts";
import { runs } from "../support/seed.ts";
import { overlayOf } from "../support/skirmish.ts";
import { GREEN } from "../support/travel-map.ts";

const START = { x: 1050, y: 1050 };
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** A figure with 600 pixels to move. Its GM sees all. Points are those of the token's center. */
async function open(options = {}) {
  const crowd = await openCrowd({ grid: GRIDS.gridless, cell: [10, 10], system: { baseMa: 6 }, ...options });
  const { world, scene, token, gms, settle } = crowd;
  return {
    ...crowd,
    build: (...lines) =>
      settle(
        scene.createEmbeddedDocuments(
          "Wall",
          lines.map((c) => ({ c })),
        ),
      ),
    isGreen: (...points) => {
      const { segments, labels } = gms.hover(...points.map(({ x, y }) => ({ x: x - 50, y: y - 50 })));
      return segments.every(({ color }) => color === GREEN) && !labels.at(-1).cost.total.includes("wall");
    },
    shading: async (client = world.gm) => {
      const { shapes } = await overlayOf(client, token);
      const fans = shapes.map(({ attributes }) =>
        edgesOf(toPoints(attributes.points.split(/[ ,]/).map(Number))),
      );
      return (point) => fans.some((fan) => encloses(fan, point));
    },
  };
}

const along = (shades, y, xs) => xs.map((x) => shades({ x, y }));

describe("without a grid, the shading", () => {
  test("goes through a door and around two corners, but not through the door once it is shut", async () => {
    const { scene, build, shading, isGreen, settle } = await open();
    const [, , , door] = await build(
      [1200, 0, 1200, 1000],
      [1200, 1100, 1200, 3000],
      [1200, 1100, 1300, 1100],
      [1200, 1000, 1200, 1100],
    );
    await settle(door.update({ door: 1, ds: 1 }));
    const way = [
      { x: 1305, y: 1095 },
      { x: 1305, y: 1105 },
    ];
    const shades = await shading();
    for (const [y, isReached] of [
      [1400, true],
      [1470, false],
    ])
      expect([shades({ x: 1220, y }), isGreen(...way, { x: 1220, y })]).toEqual([isReached, isReached]);
    await settle(scene.walls.get(door.id).update({ ds: 0 }));
    expect(along(await shading(), 1050, [1190, 1210])).toEqual([true, false]);
  });

  test("goes around a foe, and on past a friend", async () => {
    const { addFoe, addFriend, shading } = await open();
    await addFoe([10, 12]);
    await addFriend([10, 8]);
    const shades = await shading();
    expect(along(shades, 1050, [470, 1250, 1400, 1550, 1630])).toEqual([true, false, true, true, false]);
  });

  test.each([
    [null, [true, false, true, false]],
    [3, [true, true, true, false]],
  ])("goes around ground of difficulty %s", async (difficulty, expected) => {
    const { scene, shading, settle } = await open();
    await settle(drawRegion(scene, [10, 12], [10, 13], terrain(difficulty)));
    expect(along(await shading(), 1050, [1190, 1300, 1550, 1640])).toEqual(expected);
  });

  test(
    "holds the end of any drag that the ruler allows, among foes and mud",
    { timeout: 600_000 },
    async () => {
      const { scene, addFoe, build, shading, isGreen, settle } = await open({ ruleset: "hex" });
      await Promise.all([addFoe([10, 13]), addFoe([8, 9], {}, []), build([800, 1200, 1000, 1300])]);
      await settle(drawRegion(scene, [12, 11], [13, 13], terrain(2)));
      const shades = await shading();
      const coordinate = fc.integer({ min: 500, max: 1600 });
      const point = fc.noBias(fc.record({ x: coordinate, y: coordinate }));
      let allowed = 0;
      const property = fc.property(point, point, (bend, end) => {
        if (!isGreen(bend, end)) return;
        allowed++;
        const around = [-15, 0, 15].flatMap((dx) =>
          [-15, 0, 15].map((dy) => ({ x: end.x + dx, y: end.y + dy })),
        );
        expect(around.some(shades)).toBe(true);
      });
      fc.assert(property, { numRuns: runs(150, 8000) });
      expect(allowed).toBeGreaterThan(5);
    },
  );

  test("holds the end of any drag that the ruler allows, among any Zones", { timeout: 600_000 }, async () => {
    const { scene, build, shading, isGreen, settle } = await open({ scale: "zones", system: { baseMa: 10 } });
    await build([800, 1200, 1300, 1300], [1300, 1300, 1400, 900]);
    const [coordinate, span] = [fc.integer({ min: 300, max: 1900 }), fc.integer({ min: 150, max: 700 })];
    const point = fc.record({ x: coordinate, y: coordinate });
    const zone = fc.tuple(point, span, span, fc.boolean(), fc.constantFrom(1, 1, 3));
    const drags = fc.array(fc.tuple(point, point), { minLength: 25, maxLength: 25 });
    let allowed = 0;
    const cases = fc.noBias(fc.tuple(fc.array(zone, { minLength: 2, maxLength: 5 }), drags));
    const property = fc.asyncProperty(cases, async ([zones, ways]) => {
      await scene.deleteEmbeddedDocuments("Region", [...scene.regions.keys()]);
      for (const [{ x, y }, width, height, isRound, cost] of zones) {
        const shape = isRound
          ? { type: "ellipse", x, y, radiusX: width / 2, radiusY: height / 2 }
          : { type: "rectangle", x, y, width, height };
        await settle(
          drawRegion(scene, [0, 0], [0, 0], { type: "zone", system: { cost } }, { shapes: [shape] }),
        );
      }
      const shades = await shading();
      for (const [, end] of ways.filter((way) => isGreen(...way))) {
        allowed++;
        const around = [-30, 0, 30].flatMap((dx) =>
          [-30, 0, 30].map((dy) => ({ x: end.x + dx, y: end.y + dy })),
        );
        expect(around.some(shades), `${end.x},${end.y}`).toBe(true);
      }
    });
    await fc.assert(property, { numRuns: runs(4, 300), endOnFailure: true });
    expect(allowed).toBeGreaterThan(0);
  });

  test("fills a Zone behind its walls, and measures open ground from the nearest border", async () => {
    const { scene, build, shading, settle } = await open({ scale: "zones" });
    await settle(drawRegion(scene, [9, 9], [12, 29], { type: "zone" }));
    await build([1400, 850, 1400, 1200]);
    const shades = await shading();
    expect([shades({ x: 1420, y: 920 }), shades({ x: 2600, y: 1770 }), shades({ x: 2600, y: 1830 })]).toEqual(
      [true, true, false],
    );
  });

  test("goes around a foe on both sides alike, also for a large token", async () => {
    const { addFoe, shading } = await open({ cell: [6, 9], token: { width: 2, height: 2 } });
    await addFoe([6, 12]);
    const shades = await shading();
    expect([530, 770].map((y) => shades({ x: 1440, y }))).toEqual([true, true]);
  });

  test("turns in behind an armed foe, and runs close along the far side of a wall", async () => {
    const { addFoe, build, shading, isGreen } = await open({ ruleset: "hex" });
    await addFoe([10, 13]);
    await build([1000, 1100, 1000, 3000]);
    const shades = await shading();
    const behind = { x: 1400, y: 940 };
    expect([shades(behind), isGreen({ x: 1355, y: 870 }, behind)]).toEqual([true, true]);
    expect([1300, 1450, 1600].map((y) => shades({ x: 995, y }))).toEqual([true, true, true]);
  });

  test("takes no sliver of a Zone that touches the token's only at a corner", async () => {
    const { scene, shading, settle, budget } = await open({ scale: "zones", system: { baseMa: 5 } });
    const starts = [4, 8, 13];
    const lastOf = (start) => start + (start === 8 ? 4 : 3);
    for (const i of starts)
      for (const j of starts)
        await settle(drawRegion(scene, [i, j], [lastOf(i), lastOf(j)], { type: "zone" }));
    expect(budget().allowance).toBe(1);
    const shades = await shading();
    const probes = [405, 600, 780, 795, 805, 1000, 1295, 1305, 1320, 1500, 1695];
    const isInLine = (pixel) => pixel > 800 && pixel < 1300;
    for (const y of probes)
      expect(along(shades, y, probes), `y ${y}`).toEqual(probes.map((x) => isInLine(x) || isInLine(y)));
  });

  test("goes around a round Zone that costs too much, and leaves out one overhead", async () => {
    const { scene, shading, settle } = await open({ scale: "zones", system: { baseMa: 10 } });
    const dear = { type: "zone", system: { cost: 3 } };
    const shapes = [{ type: "ellipse", x: 1450, y: 1050, radiusX: 200, radiusY: 200 }];
    await drawRegion(scene, [0, 0], [0, 0], dear, { shapes });
    await settle(drawRegion(scene, [9, 6], [11, 8], dear, { elevation: { bottom: 10, top: 20 } }));
    expect(along(await shading(), 1050, [750, 1240, 1280, 1620, 1700, 2040])).toEqual([
      true,
      true,
      false,
      false,
      true,
      false,
    ]);
  });

  test("is the same for a player with or without a hidden foe, a secret door, or anything unseen", async () => {
    const { player, scene, addFoe, build, shading, settle } = await open({ ruleset: "hex" });
    const [wall] = await build([1200, 0, 1200, 1100]);
    await player.canvas.draw();
    const probes = Array.from({ length: 60 }, (_, index) => 457 + 20 * index);
    const picture = (shades) => probes.map((y) => along(shades, y, probes).map(Number).join(""));
    const before = picture(await shading(player));
    await addFoe([10, 7], { hidden: true });
    await addFoe([9, 13]);
    await settle(wall.update({ door: 2 }));
    await build([1250, 1000, 1500, 1000]);
    await settle(drawRegion(scene, [7, 13], [8, 14], terrain(null)));
    expect(picture(await shading(player))).toEqual(before);
  });

  test("shows a player nothing around a corner until it has been seen", async () => {
    const { player, build, shading } = await open();
    await build([1200, 0, 1200, 1100]);
    await player.canvas.draw();
    const behind = { x: 1250, y: 950 };
    expect([(await shading())(behind), (await shading(player))(behind)]).toEqual([true, false]);
  });

  test(
    "among any walls, is where the shortest way is within the allowance",
    { timeout: 600_000 },
    async () => {
      const { scene, build, shading } = await open();
      const coordinate = fc.integer({ min: 55, max: 155 }).map((tens) => 10 * tens + 3);
      const wall = fc.tuple(coordinate, coordinate, coordinate, coordinate);
      const property = fc.asyncProperty(
        fc.noBias(fc.array(wall, { minLength: 2, maxLength: 5 })),
        async (lines) => {
          const walls = lines.map(toPoints);
          // The shading takes a crack of a few pixels between two walls as closed.
          fc.pre(
            walls.every((one) =>
              walls.every((other) => one === other || one.every((end) => distanceTo(end, other) > 10)),
            ),
          );
          await scene.deleteEmbeddedDocuments("Wall", [...scene.walls.keys()]);
          await build(...lines);
          const shades = await shading();
          const isClear = (from, to) => walls.every((each) => crossing([from, to], each) === null);
          const tips = walls
            .flatMap((ends) => ends)
            .flatMap(({ x, y }) =>
              [-0.7, 0.7].flatMap((dx) => [-0.6, 0.6].map((dy) => ({ x: x + dx, y: y + dy }))),
            );
          const ways = [{ ...START, length: 0 }, ...tips.map((tip) => ({ ...tip, length: Infinity }))];
          const shortest = (to) =>
            Math.min(...ways.map((from) => (isClear(from, to) ? from.length + gap(from, to) : Infinity)));
          for (let bends = 0; bends < 2 * walls.length; bends++)
            for (const way of ways) way.length = Math.min(way.length, shortest(way));
          for (let x = 460; x < 1700; x += 60)
            for (let y = 460; y < 1700; y += 60) {
              const around = [-12, 12].flatMap((dx) => [-12, 12].map((dy) => ({ x: x + dx, y: y + dy })));
              if (!around.every((point) => isClear({ x, y }, point))) continue;
              const length = shortest({ x, y });
              if (length < 570 || length > 603)
                expect(shades({ x, y }), `${x},${y}: ${length}`).toBe(length < 600);
            }
        },
      );
      await fc.assert(property, { numRuns: runs(6, 300) });
    },
  );
});
