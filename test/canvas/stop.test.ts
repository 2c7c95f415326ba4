import { describe, expect, test, vi } from "vitest";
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
} from "../support/scenes.ts";
import { openSkirmish, rocks } from "../support/skirmish.ts";

const OTHER_ANSWERS = {
  waypointsShareUpdate: true,
  constrainsWholePath: true,
  dropsWaypointsOutside: true,
  diagonalsRestart: true,
  keysIgnoreUnconstrained: true,
};
const HOSTS = [
  { switches: {}, facts: "as expected" },
  { switches: OTHER_ANSWERS, facts: "the other way" },
];

describe.each(HOSTS)("the stop, with unverified facts $facts", (host) => {
  const open = (options) => openSkirmish({ ...host, ...options });

  test("the half-hex buffer: MA 5.5 covers 5 hexes, with one more point still 5, and with another 4", async () => {
    const { actor, token, mine, nextRound } = await open({ system: { baseMa: 5.5 } });
    const covered = [];
    for (const maPenalty of [0, 1, 2]) {
      await actor.update({ "system.modifiers.maPenalty": maPenalty });
      await nextRound();
      const [, from] = cellOf(token);
      await mine.drag([5, 35]);
      covered.push(cellOf(token)[1] - from);
    }
    expect(covered).toEqual([5, 5, 4]);
  });

  test("a stopped drag says what more could be bought", async () => {
    const { mine, notice } = await open({ system: { baseMa: 5.5 } });
    await mine.drag([5, 20]);
    expect(notice()).toBe(
      "Vala stops, with an allowance of 5 hexes. Move again: +5 hexes for 1 partial action. Sprint: 5d6 hexes for 1 action.",
    );
  });

  test("13 m, encumbered, Skill 2: 4 Spaces, and with a Sprint 16 on the sheet, the ruler and the stop", async () => {
    const system = { baseMovement: 13, sprintSkill: 2 };
    const { token, own, mine, budget, settle } = await open({ grid: GRIDS.square, system, load: 15 });
    await mine.drag([5, 30]);
    expect(cellOf(token)).toEqual([5, 9]);
    await settle(own.sprint());
    expect(budget()).toMatchObject({ covered: 4, allowance: 16 });
    expect(mine.hover([5, 21]).labels.at(-1).cost.total).toBe("16 of 16 Spaces");
    await mine.drag([5, 30]);
    expect(cellOf(token)).toEqual([5, 21]);
  });

  test.each([
    [[[8, 8]]],
    [
      [
        [6, 6],
        [7, 7],
        [8, 8],
      ],
    ],
  ])("1-2-1 diagonals: three use up 4 Spaces, by drags to %j", async (drags) => {
    const { token, mine, budget } = await open({
      grid: GRIDS.square,
      diagonals: 4,
      system: { baseMovement: 8 },
    });
    for (const cell of drags) await mine.drag(cell);
    expect(budget()).toMatchObject({ covered: 4, allowance: 4 });
    await mine.drag([9, 9]);
    await mine.press({ dx: 1, dy: 1 });
    await mine.press({ dx: 1 });
    expect(cellOf(token)).toEqual([8, 8]);
  });

  test("budget 10: move 4, move 3 and undo leave 6, and so does a GM's push of 2", async () => {
    const { world, token, mine, gms, budget } = await open({ system: { baseMa: 10 } });
    const left = () => budget().allowance - budget().covered;
    await mine.drag([5, 9]);
    await mine.drag([5, 12]);
    await mine.undo();
    expect([cellOf(token), left()]).toEqual([[5, 9], 6]);
    world.gm.canvas.unconstrained.active = true;
    await gms.drag([5, 10]);
    await gms.press({ dx: 1 });
    expect([cellOf(token), left()]).toEqual([[5, 11], 6]);
    await mine.drag([5, 30]);
    expect(cellOf(token)).toEqual([5, 17]);
    await mine.token.revertRecordedMovement();
    await world.settled();
    expect([cellOf(token), left()]).toEqual([[5, 5], 10]);
  });

  test("among 200 tokens, a move or a key step recomputes no inventory", async () => {
    const { world, player, scene, foe, mine, token } = await open();
    const crowd = Array.from({ length: 198 }, (_, index) => ({
      actorId: foe.actorId,
      x: index * 10,
      y: 2000,
    }));
    await scene.createEmbeddedDocuments("Token", crowd);
    await world.settled();
    const clients = [world.gm, player];
    for (const { canvas } of clients) expect(canvas.tokens.placeables.every(({ actor }) => actor)).toBe(true);
    const spies = clients.map(({ CONFIG }) =>
      vi.spyOn(CONFIG.Actor.dataModels.character.prototype, "prepareDerivedData"),
    );
    await mine.drag([5, 7]);
    await mine.press({ dx: 1 });
    expect(cellOf(token)).toEqual([5, 8]);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  test("keys, macros and plain updates share one budget", async () => {
    const { scene, token, mine, settle } = await open({ system: { baseMa: 6 } });
    await mine.press({ dx: 1 }, 2);
    await settle(mine.token.move(at(scene, [5, 9])));
    await settle(mine.token.update(at(scene, [5, 30])));
    await mine.press({ dx: 1 });
    expect(cellOf(token)).toEqual([5, 11]);
  });

  test("a player cannot ask a macro to ignore the cost", async () => {
    const { scene, token, mine, settle, notice } = await open();
    await settle(mine.token.move(at(scene, [5, 30]), { constrainOptions: { ignoreCost: true } }));
    expect(cellOf(token)).toEqual([5, 5]);
    expect(notice()).toMatch(/stays put/);
  });

  test("a token on a scene that is out of view is held too", async () => {
    const { world, scene, token, mine, settle } = await open({ system: { baseMa: 4 } });
    const mineAway = mine.token;
    await openScene(world);
    for (const column of [8, 10, 9]) await settle(mineAway.move(at(scene, [5, column])));
    await settle(mineAway.move(at(scene, [5, 10])));
    expect(cellOf(token)).toEqual([5, 9]);
  });

  test("terrain and movement actions change what a step costs", async () => {
    const { scene, token, mine, budget, nextRound } = await open({
      grid: GRIDS.square,
      system: { baseMa: 6 },
    });
    await drawRegion(scene, [0, 7], [20, 12], terrain(2));
    await nextRound();
    await mine.drag([5, 20]);
    expect([cellOf(token), budget().covered]).toEqual([[5, 8], 5]);
    await token.update({ movementAction: "crawl" });
    await nextRound();
    await mine.drag([5, 0]);
    expect([cellOf(token), budget().covered]).toEqual([[5, 6], 6]);
  });

  test.each(["square", "gridless"])(
    "a drag that is split at region borders is charged once: %s",
    async (kind) => {
      const options = { grid: GRIDS[kind], scale: "spaces", system: { baseMa: 6 } };
      const { world, player, scene, token, mine, budget } = await open(options);
      await drawRegion(scene, [0, 7], [20, 8], TRIPWIRE);
      await world.settled();
      await mine.drag([5, 11]);
      expect(new Set(token.movementHistory.map(({ movementId }) => movementId)).size).toBe(3);
      expect([cellOf(token), budget().covered]).toEqual([[5, 11], expect.closeTo(6)]);
      expect(player.notifications).toEqual([]);
    },
  );

  test.each(["blink", "displace"])("%s is free, now and for the rest of the turn", async (action) => {
    const { scene, token, mine, settle, budget } = await open({ system: { baseMa: 4 } });
    await mine.drag([5, 6]);
    await settle(mine.token.move({ ...at(scene, [5, 20]), action }));
    expect(budget().covered).toBe(1);
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 23]);
  });

  test("off its turn a token is moved only by the GM, for nothing", async () => {
    const { scene, token, combat, mine, gms, settle, notice, budget } = await open({ system: { baseMa: 4 } });
    await mine.drag([5, 6]);
    await settle(combat.nextTurn());
    await mine.drag([5, 7]);
    await settle(mine.token.move({ ...at(scene, [5, 20]), action: "blink" }));
    expect([cellOf(token), notice()]).toEqual([[5, 6], expect.stringMatching(/only the GM/)]);
    await gms.drag([5, 20]);
    expect([cellOf(token), budget().covered]).toEqual([[5, 20], 1]);
    await settle(combat.nextTurn());
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 24]);
  });

  test("a new turn has a whole move although no GM is there to clear the history", async () => {
    const { world, player, combat, mine, settle } = await open({ system: { baseMa: 4 } });
    world.gm.disconnect();
    await mine.drag([5, 35]);
    await settle(player.game.combats.get(combat.id).update({ round: 2 }));
    expect(mine.token.movementHistory).not.toEqual([]);
    await mine.drag([5, 35]);
    expect(cellOf(mine.token)).toEqual([5, 13]);
  });

  test("rewinding the combat gives no second move", async () => {
    const { token, combat, mine, settle, nextRound } = await open({ system: { baseMa: 4 } });
    await mine.drag([5, 8]);
    await nextRound();
    await settle(combat.previousTurn());
    await settle(combat.previousTurn());
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 9]);
  });

  test("nothing is limited outside combat, nor is a token without a figure", async () => {
    const { world, scene, token, combat, mine, settle } = await open({ load: 60 });
    const prop = await placeToken(scene, null, [9, 1]);
    await settle(
      combat.createEmbeddedDocuments("Combatant", [{ tokenId: prop.id, sceneId: scene.id, initiative: 1 }]),
    );
    await settle(combat.update({ turn: 2 }));
    await handle(world, world.gm, prop).drag([9, 30]);
    await settle(combat.delete());
    await mine.drag([5, 30]);
    expect([cellOf(prop), cellOf(token)]).toEqual([
      [9, 30],
      [5, 30],
    ]);
  });

  test.each([
    ["warn", /gone past the allowance of 6 hexes/],
    ["off", /^$/],
  ])("set to %s, it lets a token pass", async (limit, message) => {
    const { world, token, mine, settle, notice, budget } = await open();
    await settle(world.gm.game.settings.set("pack-and-pace", "movementLimit", limit));
    await mine.drag([5, 15]);
    expect([cellOf(token), budget().covered]).toEqual([[5, 15], 10]);
    expect(notice() ?? "").toMatch(message);
  });

  test("an overburdened figure is told how much to shed, and then moves", async () => {
    const { actor, token, mine, settle, notice } = await open({ load: 53.5 });
    await mine.press({ dx: 1 });
    expect([cellOf(token), notice()]).toEqual([
      [5, 5],
      "Vala is overburdened, and must shed 3.5 lb to move.",
    ]);
    await settle(actor.items.contents[0].update({ "system.mass": 50 }));
    await mine.press({ dx: 1 });
    expect(cellOf(token)).toEqual([5, 6]);
  });

  test("a change of load in mid-turn keeps the distance covered", async () => {
    const { actor, token, mine, settle } = await open({
      grid: GRIDS.square,
      system: { baseMa: 8 },
      load: 30,
    });
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 9]);
    await settle(actor.items.contents[0].delete());
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 13]);
  });

  test("a rider moves on its mount's allowance", async () => {
    const { world, actor, token, mine, settle, notice, nextRound } = await open({ system: { baseMa: 4 } });
    const system = { baseMa: 12, abilities: { strength: 30 }, size: 8 };
    const horse = await world.gm.Actor.create({
      name: "Horse",
      type: "creature",
      system,
      ownership: { default: 2 },
    });
    await settle(actor.ride(horse));
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 17]);
    await horse.update({ items: [rocks(600)] });
    await nextRound();
    await mine.drag([5, 35]);
    expect(notice()).toBe("Horse is overburdened, and must shed 3 lb to move.");
  });

  test.each([2, 3, 4, 5])(
    "a large token covers its allowance on hex layout %i, in any units",
    async (type) => {
      const grid = { type, distance: 5, units: "ft" };
      const { scene, token, mine, gms, world } = await open({ grid, token: { width: 2, height: 2 } });
      world.gm.canvas.unconstrained.active = true;
      await gms.drag(token.getSnappedPosition({ x: 900, y: 900 }));
      const [from] = token.getOccupiedGridSpaceOffsets();
      await mine.drag(token.getSnappedPosition({ x: 2500, y: 1700 }));
      expect(scene.grid.measurePath([from, token.getOccupiedGridSpaceOffsets()[0]]).spaces).toBe(6);
      expect(token.getSnappedPosition()).toMatchObject({ x: token.x, y: token.y });
    },
  );

  test("each diagonal rule prices 6 Spaces its own way", async () => {
    const { world, scene, token, mine, settle, nextRound } = await open({ grid: GRIDS.square });
    const reached = [];
    for (const rule of [0, 1, 2, 3, 4, 5, 6]) {
      await settle(world.gm.game.settings.set("core", "gridDiagonals", rule));
      await token.move({ ...at(scene, [5, 5]), action: "displace" });
      await nextRound();
      await mine.drag([20, 20]);
      reached.push(cellOf(token).join());
    }
    expect(reached).toEqual(["11,11", "9,9", "9,9", "8,8", "9,9", "9,9", "8,8"]);
  });

  test("climbing costs as much as walking as far", async () => {
    const { token, mine, settle } = await open({ grid: GRIDS.square });
    await mine.press({ dx: 1 }, 2);
    await settle(mine.token.move({ elevation: 40 }));
    expect([cellOf(token), token.elevation]).toEqual([[5, 7], 8]);
  });

  test.each([
    ["square", 3],
    ["hex", 1],
    ["square", -0.5],
  ])("a move that is cut short keeps its elevation: %s, %d", async (kind, elevation) => {
    const { token, mine } = await open({ grid: GRIDS[kind], token: { elevation } });
    await mine.drag([5, 30]);
    expect([cellOf(token), token.elevation]).toEqual([[5, 11], elevation]);
  });

  test("a climb that is cut short rises by whole cells", async () => {
    const { token, mine, settle } = await open({ grid: GRIDS.square, token: { elevation: 1 } });
    await settle(mine.token.move({ elevation: 41 }));
    expect(token.elevation).toBe(13);
  });

  test.each([11, 11.2, 11.7, 12])(
    "a move ends in a cell, though a Region begins at column %d",
    async (column) => {
      const { scene, token, mine, settle, budget } = await open({ grid: GRIDS.square });
      await settle(drawRegion(scene, [0, column], [20, 20], TRIPWIRE));
      await mine.drag([5, 30]);
      expect([token.x, token.y, budget().covered]).toEqual([1100, 500, 6]);
    },
  );

  test("a token that stands between cells by choice is not moved by a refused step", async () => {
    const { token, mine } = await open({ grid: GRIDS.square });
    await mine.drag({ x: 1120, y: 500 });
    await mine.drag([5, 30]);
    expect(token.x).toBe(1120);
  });

  test("a move can end on a cell whose center lies on a wall", async () => {
    const { scene, token, mine, settle } = await open({ grid: GRIDS.square });
    await settle(scene.createEmbeddedDocuments("Wall", [{ c: [1150, 550, 1250, 450] }]));
    await mine.drag([5, 11], [5, 2]);
    expect(cellOf(token)).toEqual([5, 11]);
  });

  test("a module's test for walls is neither cut nor answered with a notice", async () => {
    const { player, scene, mine } = await open();
    const probe = () =>
      mine.token.object.constrainMovementPath([at(scene, [5, 5]), at(scene, [5, 30])], {})[1];
    const blocked = [probe()];
    for (const hook of ["preUpdateToken", "preMoveToken", "moveToken"])
      player.Hooks.on(hook, () => void blocked.push(probe()));
    await mine.drag([5, 6]);
    expect([blocked, player.notifications]).toEqual([[false, false, false, false], []]);
  });

  test.each([
    ["Spaces on 1 m cells are true meters", { type: 1, distance: 1, units: "Meters" }, "", 12],
    ["Spaces on 5 ft cells are cells", { type: 1, distance: 5, units: "ft" }, "", 6],
    ["Hexes on squares are cells", { type: 1, distance: 1, units: "m" }, "hexes", 6],
    ["Hexes without a grid are grid sizes", GRIDS.gridless, "hexes", 6],
    ["Zones where none are drawn are 10 m", GRIDS.gridless, "", 5],
    ["Zones on hexes are 10 m too", GRIDS.hex, "zones", 5],
  ])("%s", async (_, grid, scale, cells) => {
    const { token, mine } = await open({ grid, scale });
    await mine.drag([5, 35]);
    await mine.press({ dx: 1 });
    expect(cellOf(token)).toEqual([5, expect.closeTo(5 + cells, 1)]);
  });
});

test("a first step that cannot be written down is not taken", async () => {
  const { world, token, mine, notice } = await openSkirmish();
  world.setFault(({ documentName }) => (documentName === "Combatant" ? { fail: "before" } : undefined));
  await mine.drag([5, 7]);
  expect([cellOf(token), notice()]).toEqual([[5, 5], expect.stringMatching(/could not be saved/)]);
});
