import { describe, expect, test } from "vitest";
import {
  at,
  cellOf,
  drawRegion,
  GRIDS,
  handle,
  openScene,
  placeToken,
  terrain,
  TRIPWIRE,
} from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

describe("token movement", () => {
  async function setUp(grid = GRIDS.square) {
    const world = await openWorld({ players: 1 });
    const scene = await openScene(world, grid);
    const token = await placeToken(scene, null, [2, 2]);
    await world.settled();
    return { world, scene, token, gm: handle(world, world.gm, token) };
  }
  const costOf = (token) => token.movementHistory.reduce((sum, { cost }) => sum + cost, 0);
  async function fight(token) {
    await token.toggleCombatant();
    await token.combatant.parent.startCombat();
  }

  test("records history in combat only, and an undo rolls it back", async () => {
    const { world, token, gm } = await setUp();
    await gm.drag([2, 3]);
    expect(token.movementHistory).toEqual([]);
    await fight(token);
    await world.settled();
    await gm.drag([2, 6]);
    await gm.press({ dy: 1 });
    expect([cellOf(token), costOf(token)]).toEqual([[3, 6], 8]);
    await gm.undo();
    expect([cellOf(token), costOf(token)]).toEqual([[2, 6], 6]);
    await token.revertRecordedMovement();
    await world.settled();
    expect(cellOf(world.players[0].canvas.tokens.get(token.id).document)).toEqual([2, 3]);
    expect(token.movementHistory).toEqual([]);
  });

  test("treats a plain update as a move, with a frozen path that a hook can refuse", async () => {
    const { world, token } = await setUp();
    const seen = [];
    world.gm.Hooks.on("preMoveToken", (_, movement) => seen.push(movement) > 1);
    await token.update({ x: 500 });
    expect(token.x).toBe(200);
    expect(seen[0]).toMatchObject({ method: "api", passed: { cost: 6, spaces: 3 } });
    expect(() => seen[0].passed.waypoints.pop()).toThrow();
    await token.update({ x: 500 });
    expect(token.x).toBe(500);
  });

  test("prices terrain and actions, and stops at walls and at what is impassable", async () => {
    const { world, scene, token, gm } = await setUp();
    await drawRegion(scene, [0, 4], [9, 5], terrain(2));
    await drawRegion(scene, [5, 0], [5, 20], terrain(null));
    await scene.createEmbeddedDocuments("Wall", [{ c: [900, 0, 900, 900] }]);
    await fight(token);
    await world.settled();
    await gm.drag([2, 12]);
    expect([cellOf(token), costOf(token)]).toEqual([[2, 8], 16]);
    await token.update({ movementAction: "crawl" });
    await gm.drag([8, 8]);
    expect([cellOf(token), costOf(token)]).toEqual([[4, 8], 24]);
    world.gm.canvas.unconstrained.active = true;
    await gm.drag([4, 12]);
    expect(cellOf(token)).toEqual([4, 12]);
  });

  test.each(["square", "gridless"])("splits a move into legs at a listening region: %s", async (kind) => {
    const { world, scene, token } = await setUp(GRIDS[kind]);
    await drawRegion(scene, [0, 4], [9, 5], TRIPWIRE);
    const legs = [];
    world.gm.Hooks.on("moveToken", (_, movement) => legs.push(movement));
    await token.move(at(scene, [2, 8]));
    expect(legs).toHaveLength(3);
    await world.settled();
    expect(legs.map(({ chain }) => chain.length)).toEqual([0, 1, 2]);
    expect(legs.reduce((sum, { passed }) => sum + passed.cost, 0)).toBeCloseTo(12);
    expect(cellOf(token)).toEqual([2, 8]);
  });

  test("draws a ruler for a drag in progress", async () => {
    const { gm } = await setUp(GRIDS.hex);
    const { cells, labels } = gm.hover([2, 5], [4, 5]);
    expect(cells).toHaveLength(6);
    expect(labels.map(({ distance }) => distance.total)).toEqual(["6", "10"]);
  });
});
