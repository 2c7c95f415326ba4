import { describe, expect, test } from "vitest";
import { GRIDS, handle } from "../support/scenes.ts";
import { openSkirmish, overlayOf } from "../support/skirmish.ts";

const NAMES = { [0x1fb58a]: "paid", [0xf2c531]: "buyable", [0xe0452b]: "beyond" };
const ranges = (parts) => parts.map(({ color }) => NAMES[color] ?? "plain");
const label = ({ labels }) => labels.at(-1).cost.total;

describe("the ruler", () => {
  const open = (options) => openSkirmish({ ...options });

  test("colors what is paid for, what could be bought and what is out of reach", async () => {
    const { mine } = await open({ grid: GRIDS.square, system: { baseMovement: 4 } });
    const drawing = mine.hover([5, 15]);
    const run = (range, count) => Array.from({ length: count }, () => range);
    expect(ranges(drawing.cells)).toEqual([...run("paid", 3), ...run("buyable", 6), ...run("beyond", 2)]);
    expect(label(drawing)).toBe("10 of 2 Spaces · too far");
    expect(label(mine.hover([5, 8]))).toBe("3 of 2 Spaces · needs more actions");
  });

  test.each(["square", "hex", "gridless"])("is red past a wall, and says why (%s)", async (grid) => {
    const { mine, gms, scene, combat, settle } = await open({ grid: GRIDS[grid] });
    await settle(scene.createEmbeddedDocuments("Wall", [{ c: [720, 0, 720, 3000] }]));
    const ending = (drawing) => [ranges(drawing.segments).at(-1), label(drawing).split(" · ")[1]];
    expect(ending(mine.hover([5, 6]))).toEqual(["paid", undefined]);
    expect(ending(mine.hover([5, 8]))).toEqual(["beyond", "a wall is in the way"]);
    await settle(combat.delete());
    expect(ending(gms.hover([5, 8]))).toEqual(["beyond", "a wall is in the way"]);
  });

  test("counts what the turn has covered", async () => {
    const { mine } = await open({ system: { baseMa: 5 } });
    await mine.drag([5, 8]);
    expect(mine.hover([5, 9]).labels.map(({ cost }) => cost.total)).toEqual(["3 of 5 hexes", "4 of 5 hexes"]);
  });

  test("without a grid, changes the line's color at each limit", async () => {
    const { mine } = await open({ grid: GRIDS.gridless });
    const { segments, labels } = mine.hover([5, 35]);
    expect(ranges(segments)).toEqual(["paid", "buyable", "beyond"]);
    expect(segments.map(({ to }) => to.x)).toEqual([1050, 3050, 3550]);
    expect(labels).toHaveLength(1);
  });

  test("shows only the distance to a viewer who may not observe the figure", async () => {
    const { world, player, foe, combat, settle } = await open({ grid: GRIDS.gridless });
    await settle(combat.nextTurn());
    await handle(world, world.gm, foe).drag([0, 3]);
    const drawing = handle(world, player, foe).hover([0, 31]);
    expect(drawing.labels.map(({ cost }) => cost.total)).toEqual(["0.4 Zones", "6 Zones"]);
    expect(ranges(drawing.segments)).toEqual(["plain", "plain"]);
    await settle(foe.actor.update({ "ownership.default": 2 }));
    expect(label(handle(world, player, foe).hover([0, 31]))).toBe("6 of 1 Zone · too far");
  });

  test("passes no verdict on a GM's free move, and still measures outside combat", async () => {
    const { combat, mine, gms, settle } = await open();
    await settle(combat.nextTurn());
    expect([label(gms.hover([5, 8])), label(mine.hover([5, 8]))]).toEqual([
      "3 hexes",
      "3 of 6 hexes · cannot move now",
    ]);
    await settle(combat.delete());
    expect(label(mine.hover([5, 20]))).toBe("15 of 6 hexes");
  });

  test("the overlay shrinks with each step, and goes when the turn ends", async () => {
    const { player, token, combat, mine } = await open({ system: { baseMa: 2 } });
    const layer = await overlayOf(player, token);
    expect(layer.positions.size).toBe(19);
    await mine.press({ dx: 1 });
    await expect.poll(() => layer.positions.size).toBe(7);
    await combat.nextTurn();
    await expect.poll(() => layer.positions.size).toBe(0);
  });

  test("without a grid, the overlay is an outline that stops at walls", async () => {
    const { player, scene, token, settle } = await open({ grid: GRIDS.gridless, cell: [10, 10] });
    await settle(scene.createEmbeddedDocuments("Wall", [{ c: [1200, 0, 1200, 3000] }]));
    const [outline] = (await overlayOf(player, token)).shapes;
    const xs = outline.attributes.points.split(" ").map((point) => Number.parseFloat(point));
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([550, expect.closeTo(1198, -1)]);
  });
});
