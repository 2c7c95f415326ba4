import { describe, expect, test, vi } from "vitest";
import { toPoints } from "../../preview/map/geometry.ts";
import { drawRegion, GRIDS, terrain, TRIPWIRE } from "../support/scenes.ts";
import { openSkirmish, overlayOf } from "../support/skirmish.ts";

const shades = (layer, [i, j]) => layer.positions.has(`${j * 100},${i * 100}`);
const cornersOf = (layer) => toPoints(layer.shapes[0].attributes.points.split(/[ ,]/).map(Number));

describe("the shaded reach", () => {
  async function open(walls = [], options = {}) {
    const skirmish = await openSkirmish({ grid: GRIDS.square, ...options });
    await skirmish.settle(skirmish.scene.createEmbeddedDocuments("Wall", walls));
    // The player forgets what was in sight before the walls stood.
    await skirmish.player.canvas.draw();
    return skirmish;
  }

  test.each([
    ["a disabled one", { ...terrain(2), disabled: true }, false],
    ["one that makes no terrain", TRIPWIRE, false],
    ["difficult ground", terrain(2), true],
  ])("tests paths in a Region only for terrain: %s", async (_, behavior, isTested) => {
    const { player, scene, token, mine, settle } = await open([], { cell: [15, 15] });
    await settle(drawRegion(scene, [5, 5], [25, 25], behavior));
    const tests = vi.spyOn(mine.token.object, "constrainMovementPath");
    await overlayOf(player, token);
    expect(tests.mock.calls.length > 0).toBe(isTested);
  });

  test("takes in a cell whose center lies on a wall, and does not pass through it", async () => {
    const { player, token } = await open([{ c: [750, 0, 750, 3000] }]);
    const layer = await overlayOf(player, token);
    expect([7, 8].map((column) => shades(layer, [5, column]))).toEqual([true, false]);
  });

  test("shades for a player only what is seen or explored, and follows the token's sight", async () => {
    // A wall to hide behind, and beyond it a short one that the player has not yet seen.
    const walls = [{ c: [700, 400, 700, 700] }, { c: [800, 500, 800, 600] }];
    const { world, player, token, mine } = await open(walls, { system: { baseMa: 12 } });
    const layer = await overlayOf(player, token);
    await expect.poll(() => shades(layer, [5, 6])).toBe(true);
    expect(shades(layer, [5, 7])).toBe(false);
    expect(shades(await overlayOf(world.gm, token), [5, 7])).toBe(true);
    await mine.drag([3, 6], [3, 7]);
    await expect.poll(() => shades(layer, [5, 7])).toBe(true);
    // Out of sight now, but explored.
    expect(player.canvas.visibility.testVisibility({ x: 650, y: 650 })).toBe(false);
    expect(shades(layer, [6, 6])).toBe(true);
  });

  test("without a grid, ends for a player where sight does", async () => {
    const curtain = { c: [700, 0, 700, 3000], move: 0 };
    const { player, token } = await open([curtain], { grid: GRIDS.gridless });
    const layer = await overlayOf(player, token);
    const farthest = () => Math.max(...cornersOf(layer).map(({ x }) => x));
    await expect.poll(farthest).toBeGreaterThan(670);
    expect(farthest()).toBeLessThanOrEqual(700);
  });

  test.each([false, true])(
    "without a grid, is round (waypoints outside dropped: %s)",
    async (dropsWaypointsOutside) => {
      const options = { grid: GRIDS.gridless, cell: [12, 12], switches: { dropsWaypointsOutside } };
      const { player, token } = await open([], options);
      const corners = cornersOf(await overlayOf(player, token));
      expect(corners).toHaveLength(120);
      for (const { x, y } of corners) expect(Math.hypot(x - 1250, y - 1250)).toBeCloseTo(500, -1);
    },
  );
});
