import { describe, expect, test } from "vitest";
import { addLevel, cellOf, drawRegion, GRIDS } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";

const zone = (cost = 1) => ({ type: "zone", system: { cost } });

describe.each(["gridless", "square"])("drawn Zones, %s", (kind) => {
  /** Three Zones in a row, each 20 m long. */
  async function open(options = {}, middleCost = 1) {
    const skirmish = await openSkirmish({ grid: GRIDS[kind], scale: "zones", ...options });
    for (const [left, cost] of [
      [0, 1],
      [10, middleCost],
      [20, 1],
    ])
      await drawRegion(skirmish.scene, [0, left], [9, left + 9], zone(cost));
    await skirmish.world.settled();
    return { ...skirmish, column: () => Math.floor(cellOf(skirmish.token)[1] + 0.5) };
  }

  test("a move goes anywhere in its Zone, and one Zone of allowance enters the next", async () => {
    const { mine, budget, column } = await open();
    await mine.drag([0, 0], [9, 9], [5, 5]);
    expect(budget().covered).toBe(0);
    expect(mine.hover([5, 15]).labels.at(-1).cost.total).toBe("1 of 1 Zone");
    await mine.drag([5, 25]);
    expect([column(), budget().covered]).toEqual([19, 1]);
    await mine.drag([2, 11]);
    expect(column()).toBe(11);
  });

  test("a Zone's own cost is paid whole", async () => {
    const { own, mine, settle, column } = await open({}, 2);
    await mine.drag([5, 25]);
    expect(column()).toBe(9);
    await settle(own.moveAgain());
    await mine.drag([5, 25]);
    expect(column()).toBe(19);
  });

  test("where Zones overlap the smallest counts, unless it is disabled", async () => {
    const { scene, mine, settle, column } = await open();
    const pit = await settle(drawRegion(scene, [4, 7], [6, 8], zone(3)));
    await mine.drag([5, 9]);
    expect(column()).toBe(6);
    await settle(pit.behaviors.contents[0].update({ disabled: true }));
    await mine.drag([5, 9]);
    expect(column()).toBe(9);
  });

  test("a large token is in the Zone that holds its center", async () => {
    const { scene, mine, settle, budget } = await open({ token: { width: 3, height: 3 }, cell: [3, 2] });
    await settle(drawRegion(scene, [0, 8], [9, 9], zone(3)));
    await mine.drag([3, 6]);
    expect([cellOf(mine.token), budget().covered]).toEqual([[3, 6], 0]);
  });

  test("a Zone above the ground holds a token at its height all the way", async () => {
    const { scene, mine, settle, budget } = await open({ token: { elevation: 1 }, cell: [15, 5] });
    await settle(drawRegion(scene, [12, 0], [18, 20], zone(), { elevation: { bottom: 1, top: 3 } }));
    await mine.drag([15, 18]);
    expect([cellOf(mine.token), budget().covered]).toEqual([[15, 18], 0]);
  });

  test("ground outside them all costs a Zone for 10 m", async () => {
    const { token, mine } = await open();
    await mine.drag([25, 5]);
    expect(cellOf(token)[0]).toBeCloseTo(kind === "square" ? 14 : 14.5, 1);
  });

  test("a slanting drag crosses its own Zone and the next before open ground stops it", async () => {
    const { token, mine } = await open();
    await mine.drag([12, 26]);
    expect(cellOf(token).map(Math.floor)).toEqual([9, 18]);
  });

  test("an overburdened figure cannot move even inside its Zone", async () => {
    const { mine, column } = await open({ load: 60 });
    await mine.drag([5, 7]);
    expect(column()).toBe(5);
  });

  test("an allowance that rounds to no Zones still covers its meters", async () => {
    const { token, mine } = await open({ system: { baseMovement: 4 }, cell: [20, 5] });
    await mine.drag([20, 30]);
    expect(cellOf(token)).toEqual([20, 7]);
  });
});

test("a hairline between two drawn Zones costs nothing", async () => {
  const { scene, token, mine, settle, budget } = await openSkirmish({ grid: GRIDS.gridless });
  await drawRegion(scene, [0, 0], [9, 9], zone());
  await settle(drawRegion(scene, [0, 10.2], [9, 19], zone()));
  await mine.drag([5, 15]);
  expect([cellOf(token), budget().covered]).toEqual([[5, 15], 1]);
});

test("a Zone counts only on its own levels", async () => {
  const { scene, token, mine, settle } = await openSkirmish({ grid: GRIDS.gridless });
  const { id: level } = await addLevel(scene);
  await settle(drawRegion(scene, [0, 0], [9, 30], zone(), { levels: [level] }));
  await mine.drag([5, 25]);
  expect(cellOf(token)[1]).toBeCloseTo(10, 1);
  await settle(token.update({ level }));
  await mine.drag([5, 25]);
  expect(cellOf(token)).toEqual([5, 25]);
});
