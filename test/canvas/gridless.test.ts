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

  test("fills a Zone behind its walls, and measures open ground from the nearest border", async () => {
    const { scene, build, shading, settle } = await open({ scale: "zones" });
    await settle(drawRegion(scene, [9, 9], [12, 29], { type: "zone" }));
    await build([1400, 850, 1400, 1200]);
    const shades = await shading();
    expect([shades({ x: 1420, y: 920 }), shades({ x: 2600, y: 1770 }), shades({ x: 2600, y: 1830 })]).toEqual(
      [true, true, false],
    );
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
