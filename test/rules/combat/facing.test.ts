import { describe, expect, it } from "vitest";
import { createGrid, GRID_TYPES } from "../../../preview/map/grid.ts";
import { arcOf, bearing, snapAngle, turnedBy } from "../../../src/rules/combat/facing.ts";

const GRIDS = [
  ["hexRows", GRID_TYPES.HEXODDR, { front: 3, side: 2, rear: 1 }],
  ["hexRows", GRID_TYPES.HEXEVENR, { front: 3, side: 2, rear: 1 }],
  ["hexColumns", GRID_TYPES.HEXODDQ, { front: 3, side: 2, rear: 1 }],
  ["hexColumns", GRID_TYPES.HEXEVENQ, { front: 3, side: 2, rear: 1 }],
  ["squares", GRID_TYPES.SQUARE, { front: 3, side: 4, rear: 1 }],
] as const;
const HOME = { i: 9, j: 9 };

describe.each(GRIDS)("facing on %s (type %i)", (layout, type, neighbors) => {
  const grid = createGrid({ type, size: 50 });
  const at = (cell: typeof HOME) => {
    const { x, y } = grid.getCenterPoint(cell);
    return { x: Math.round(x), y: Math.round(y) };
  };
  const ring = (steps: number) =>
    Array.from({ length: 19 * 19 }, (_, n) => ({ i: Math.floor(n / 19), j: n % 19 })).filter(
      (cell) => grid.measurePath([HOME, cell]).spaces === steps,
    );
  const count = (angle: number, steps: number, prone = false) => {
    const counts = { front: 0, side: 0, rear: 0 };
    for (const cell of ring(steps)) counts[arcOf({ angle, layout, prone }, at(HOME), at(cell))]++;
    return counts;
  };
  const angles = ring(1).map((cell) => snapAngle(bearing(at(HOME), at(cell)), layout));

  it("has three neighbors in front and one behind, whichever it faces", () => {
    expect(new Set(angles).size).toBe(ring(1).length);
    for (const angle of angles) expect(count(angle, 1)).toEqual(neighbors);
  });

  it("turns from each neighbor to the next", () => {
    const turned = angles.map((_, steps) => turnedBy({ angle: angles[0]!, layout }, -steps));
    expect(new Set(turned)).toEqual(new Set(angles));
  });

  it("keeps its arcs at any distance, and gives a cell on the line to the one nearer the front", () => {
    const far = layout === "squares" ? { front: 25, side: 32, rear: 7 } : { front: 25, side: 16, rear: 7 };
    for (const angle of angles)
      if (layout !== "squares" || angle % 90 === 0) expect(count(angle, 8)).toEqual(far);
  });

  it("has only a rear when prone", () => {
    expect(count(0, 1, true)).toEqual({ front: 0, side: 0, rear: ring(1).length });
  });
});

it("faces down the map at 0 and left at 90, and any way without a grid", () => {
  const arc = (angle: number, x: number, y: number) =>
    arcOf({ angle, layout: "gridless", prone: false }, { x: 0, y: 0 }, { x, y });
  expect([arc(0, 0, 99), arc(0, 99, -50), arc(0, 0, -99)]).toEqual(["front", "side", "rear"]);
  expect([arc(90, -99, 0), arc(90, 99, 0), arc(90, 0, 0)]).toEqual(["front", "rear", "front"]);
  expect(snapAngle(-17.2, "gridless")).toBe(343);
});
