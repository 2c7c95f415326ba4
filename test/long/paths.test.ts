import fc from "fast-check";
import { expect, test } from "vitest";
import { at, cellOf, drawRegion, terrain, TRIPWIRE } from "../support/scenes.ts";
import { openSkirmish, overlayOf } from "../support/skirmish.ts";

const near = fc.integer({ min: 6, max: 13 });
const box = fc.tuple(near, near, fc.nat(3), fc.nat(3));
const behavior = fc.constantFrom(
  terrain(2),
  terrain(1.5),
  terrain(0.5),
  terrain(null),
  TRIPWIRE,
  ...[1, 2].map((cost) => ({ type: "zone", system: { cost } })),
);

/** A field of any layout, with terrain, Zones and walls around the token at [10, 10]. */
const field = fc.record({
  type: fc.constantFrom(1, 1, 1, 2, 3, 4, 5),
  diagonals: fc.nat(6),
  scale: fc.constantFrom("hexes", "spaces", "zones"),
  baseMa: fc.integer({ min: 2, max: 5 }),
  size: fc.constantFrom(1, 1, 2),
  regions: fc.array(fc.tuple(box, behavior), { maxLength: 3 }),
  walls: fc.array(box, { maxLength: 3 }),
  switches: fc.record({
    constrainsWholePath: fc.boolean(),
    waypointsShareUpdate: fc.boolean(),
    diagonalsRestart: fc.boolean(),
  }),
});

async function openField({ type, diagonals, scale, baseMa, size, regions, walls, switches }) {
  const grid = { type, distance: 2, units: "m" };
  const token = { width: size, height: size };
  const skirmish = await openSkirmish({
    switches,
    grid,
    diagonals,
    scale,
    system: { baseMa },
    cell: [10, 10],
    token,
  });
  // Borders and walls are kept off the lines between centers, where a pixel of rounding would decide.
  for (const [[i, j, rows, columns], kind] of regions)
    await drawRegion(skirmish.scene, [i + 0.13, j + 0.17], [i + rows + 0.13, j + columns + 0.17], kind);
  const lines = walls.map(([i, j, rows, columns]) => ({
    c: [j * 100 + 13, i * 100 + 29, (j + columns) * 100 + 17, (i + rows) * 100 + 31],
  }));
  await skirmish.settle(skirmish.scene.createEmbeddedDocuments("Wall", lines));
  return skirmish;
}

const neighbors = (scene, [i, j]) =>
  scene.grid.getAdjacentOffsets({ i, j }).map((offset) => [offset.i, offset.j]);

test("however a path is cut into drags and key steps, the token ends at the same place, within its allowance", async () => {
  const steps = fc.array(
    fc.record({ turn: fc.nat(7), cut: fc.constantFrom("drag", "drag", "drop", "key") }),
    { minLength: 3, maxLength: 9, size: "max" },
  );
  const property = fc.asyncProperty(field, steps, async (given, plan) => {
    const { scene, token, mine, budget, settle } = await openField({
      ...given,
      walls: [],
      regions: given.regions.filter(([, { system }]) => system.difficulties?.walk !== null),
    });
    let cell = [10, 10];
    const path = plan.map(
      ({ turn }) => (cell = neighbors(scene, cell).at(turn % neighbors(scene, cell).length)),
    );
    await mine.drag(...path);
    const whole = [cellOf(token), budget().covered];
    expect(budget().covered).toBeLessThanOrEqual(budget().allowance + 1e-6);
    await settle(mine.token.revertRecordedMovement());

    let held = [];
    for (const [index, { cut }] of plan.entries()) {
      held.push(path[index]);
      if (cut === "drag" && index < plan.length - 1) continue;
      const seen = mine.hover(...held).labels.at(-1).cost.total;
      if (cut === "key" && held.length === 1)
        await settle(mine.token.move(at(scene, held[0]), { method: "keyboard" }));
      else await mine.drag(...held);
      held = [];
      if (/needs more|too far|cannot move/.test(seen)) break;
    }
    expect([cellOf(token), budget().covered]).toEqual([whole[0], expect.closeTo(whole[1])]);
  });
  await fc.assert(property, { numRuns: 40 });
});

test("a drag that is cut short ends in a cell, at the elevation where it began", async () => {
  const far = fc.constantFrom(1, 4, 17, 20);
  const property = fc.asyncProperty(field, far, far, fc.nat(5), async (given, i, j, elevation) => {
    const regions = given.regions.filter(([, { system }]) => system.difficulties?.walk !== null);
    const { token, mine, settle } = await openField({ ...given, regions, walls: [] });
    await settle(token.move({ elevation, action: "displace" }));
    await mine.drag([i, j]);
    const { x, y } = token.getSnappedPosition();
    expect([token.x, token.y, token.elevation]).toEqual([x, y, elevation]);
  });
  await fc.assert(property, { numRuns: 15 });
});

test("the overlay is exactly the set of cells that the stop lets the token reach", async () => {
  const property = fc.asyncProperty(field, fc.nat(7), async (given, turn) => {
    // Only with the whole path constrained at once does its first leg tell whether it is cut.
    const switches = { ...given.switches, constrainsWholePath: true };
    const { player, scene, token, mine, budget } = await openField({ ...given, switches });
    await mine.drag(neighbors(scene, [10, 10]).at(turn % neighbors(scene, [10, 10]).length));
    const { positions } = await overlayOf(player, token);

    // Tries every further step of every cheapest way, and asks the stop whether it may be taken. The token stays put.
    const { object } = mine.token;
    const constrain = object.constrainMovementPath.bind(object);
    let wasCut;
    object.constrainMovementPath = (path, options) => {
      if (options.preview) return constrain(path, options);
      wasCut = constrain(path, options)[1];
      return [path.slice(0, 1), true];
    };
    const origin = { x: token.x, y: token.y };
    const start = scene.grid.getOffset({ x: token.x + 50, y: token.y + 50 });
    const cheapest = new Map();
    const reached = new Set();
    const ways = [[[start.i, start.j]]];
    for (const way of ways) {
      const path = [origin, ...way.slice(1).map((cell) => ({ ...at(scene, cell), explicit: true }))];
      await mine.token.move(path);
      if (wasCut) continue;
      const { labels } = mine.hover(...way.slice(1));
      const diagonals = scene.grid.measurePath(way.map(([i, j]) => ({ i, j }))).diagonals;
      const state = [way.at(-1), given.diagonals >= 4 && diagonals % 2].join();
      const spent = way.length > 1 ? Number.parseFloat(labels.at(-1).cost.total) : budget().covered;
      if (spent >= (cheapest.get(state) ?? Infinity)) continue;
      cheapest.set(state, spent);
      for (const offset of token.getOccupiedGridSpaceOffsets(path.at(-1))) {
        const { x, y } = scene.grid.getTopLeftPoint(offset);
        reached.add(`${x},${y}`);
      }
      ways.push(...neighbors(scene, way.at(-1)).map((next) => [...way, next]));
    }
    expect(positions).toEqual(reached);
  });
  await fc.assert(property, { numRuns: 8 });
});
