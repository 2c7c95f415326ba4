import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { occupiedOffsets, positionAt } from "../../../preview/map/footprint.ts";
import { pairs } from "../../../preview/map/geometry.ts";
import { createGrid } from "../../../preview/map/grid.ts";

const offset = fc.record({ i: fc.integer({ min: -20, max: 20 }), j: fc.integer({ min: -20, max: 20 }) });

describe.each([1, 2, 3, 4, 5])("a grid of type %i", (type) => {
  const grid = createGrid({ type, size: 100, distance: 2 });

  test("finds each space from its center, and its neighbors", () => {
    fc.assert(
      fc.property(offset, (space) => {
        expect(grid.getOffset(grid.getCenterPoint(space))).toEqual(space);
        expect(grid.getAdjacentOffsets(space)).toHaveLength(type === 1 ? 8 : 6);
      }),
    );
  });

  test("walks a direct path from neighbor to neighbor", () => {
    fc.assert(
      fc.property(offset, offset, fc.nat(8), (from, to, k) => {
        const ends = [
          { ...from, k: 0 },
          { ...to, k },
        ];
        const path = grid.getDirectPath(ends);
        expect(path.at(-1)).toEqual(ends[1]);
        expect(pairs(path).every(([a, b]) => grid.testAdjacency(a, b))).toBe(true);
        expect(grid.measurePath(ends).distance).toBe(2 * (path.length - 1));
      }),
    );
  });

  test("gives large tokens their spaces", () => {
    const covered = [1, 2, 3].map((size) => {
      const token = { x: 0, y: 0, elevation: 0, width: size, height: size, shape: 0 };
      return occupiedOffsets(grid, { ...token, ...positionAt(grid, { i: 3, j: 4 }, token) }).length;
    });
    expect(covered).toEqual(type === 1 ? [1, 4, 9] : [1, 3, 7]);
  });
});

test("measures three diagonals by each rule", () => {
  const lengths = [0, 1, 2, 3, 4, 5, 6].map((diagonals) => {
    const path = [0, 1, 3].map((step) => ({ i: step, j: step }));
    return createGrid({ type: 1, size: 100, diagonals }).measurePath(path).cost;
  });
  expect(lengths).toEqual([3, expect.closeTo(3 * Math.SQRT2), 4.5, 6, 4, 5, 6]);
});

test("measures a straight line in three dimensions without a grid", () => {
  const path = [
    { x: 0, y: 0, elevation: 0 },
    { x: 150, y: 0, elevation: 4 },
  ];
  expect(createGrid({ type: 0, size: 100, distance: 2 }).measurePath(path)).toMatchObject({
    cost: 5,
    spaces: 0,
  });
});
