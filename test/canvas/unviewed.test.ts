import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openCamp } from "../support/burdens.ts";
import {
  at,
  cellOf,
  createCombat,
  drawRegion,
  GRIDS,
  handle,
  openScene,
  placeToken,
  terrain,
  TRIPWIRE,
} from "../support/scenes.ts";
import { runs } from "../support/seed.ts";
import { openSkirmish } from "../support/skirmish.ts";

/** A skirmish with 8 cells to move, mud in columns 7 to 9, and a player who can look away. */
async function open(options = {}) {
  const layout = { grid: GRIDS.square, scale: "hexes", system: { baseMa: 8 } };
  const skirmish = await openSkirmish({ ...layout, ...options });
  const { world, player, scene, token, settle } = skirmish;
  await drawRegion(scene, [0, 7], [9, 9], terrain(2));
  const elsewhere = await settle(world.gm.Scene.create({ name: "Elsewhere" }));
  const view = ({ id }) => player.game.scenes.get(id).view();
  await view(elsewhere);
  const mine = player.game.scenes.get(scene.id).tokens.get(token.id);
  const move = (cells, action = "walk") =>
    settle(mine.move(cells.map((cell) => ({ ...at(scene, cell), action }))));
  return { ...skirmish, mine, elsewhere, view, move };
}

describe("a move on a scene that its user is not viewing", () => {
  test("pays for terrain on every client, stops at its limit, and is refunded by an undo", async () => {
    const { actor, token, mine, move, budget, notice, settle } = await open();
    await move([[5, 8]]);
    expect([budget().covered, actor.movementBudget().covered]).toEqual([5, 5]);
    await move([[5, 20]]);
    expect([cellOf(token), budget().covered, actor.movementBudget().covered]).toEqual([[5, 10], 8, 8]);
    expect(notice()).toMatch(/^Vala stops, with an allowance of 8 hexes/);
    await settle(mine.revertRecordedMovement(mine.movementHistory.at(-1).movementId));
    expect([cellOf(token), budget().covered]).toEqual([[5, 8], 5]);
  });

  test("stops before impassable ground, also when it is a plain update", async () => {
    const { scene, token, mine, settle } = await open();
    await settle(drawRegion(scene, [8, 0], [9, 6], terrain(null)));
    await settle(mine.update({ ...at(scene, [10, 5]), name: "Renamed" }));
    expect([cellOf(token), token.name]).toEqual([[7, 5], "Renamed"]);
  });

  test("says so if a module prices moves on the canvas", async () => {
    const { player, move, notice } = await open();
    await move([[5, 4]]);
    expect(notice()).toBeUndefined();
    player.CONFIG.Token.objectClass.prototype._getMovementCostFunction = () => () => 9;
    await move([[5, 3]]);
    expect(notice()).toMatch(/extra costs were not checked/);
  });

  test.each(["square", "hex", "gridless"])(
    "ends where it would in view, for as much (%s)",
    { timeout: 600_000 },
    async (kind) => {
      const { scene, actor, token, combat, elsewhere, view, move, budget, settle } = await open({
        grid: GRIDS[kind],
      });
      await settle(drawRegion(scene, [4, 8], [6, 12], terrain(1.5)));
      if (kind === "square") await settle(drawRegion(scene, [0, 11], [2, 12], TRIPWIRE));
      const cell = fc.tuple(fc.integer({ min: 2, max: 9 }), fc.integer({ min: 3, max: 14 }));
      const moves = fc.tuple(
        fc.array(cell, { minLength: 1, maxLength: 2 }),
        fc.constantFrom("walk", "crawl", "fly"),
      );
      const property = fc.asyncProperty(moves, async (given) => {
        const results = [];
        for (const viewed of [scene, elsewhere]) {
          await view(viewed);
          await move(...given);
          results.push([token.x, token.y, budget().covered, actor.movementBudget().covered]);
          await settle(combat.nextTurn());
          await token.move({ ...at(scene, [5, 5]), action: "displace" });
          await settle(combat.nextTurn());
        }
        expect(results[1]).toEqual(results[0].map((number) => expect.closeTo(number, 1)));
      });
      await fc.assert(property, { numRuns: runs(2, 100) });
    },
  );

  test.each([
    ["square", "a rider", ({ Ann, Mule }) => Ann.ride(Mule)],
    ["gridless", "a rider", ({ Ann, Mule }) => Ann.ride(Mule)],
    ["hex", "two bearers", ({ Ann, Bob, Cid }) => Ann.carry(Cid, { with: [Bob] })],
    ["gridless", "two bearers", ({ Ann, Bob, Cid }) => Ann.carry(Cid, { with: [Bob] })],
    ["square", "a cart", ({ Ann, Cart }) => Ann.carry(Cart)],
  ])("goes on in view, and is undone, as if it had been in view (%s, %s)", async (kind, _, join) => {
    const play = async (looksAway) => {
      const camp = await openCamp();
      const { world } = camp;
      const [player] = world.players;
      const scene = await openScene(world, GRIDS[kind], { flags: { "pack-and-pace": { scale: "hexes" } } });
      const cast = { Ann: [5, 5], Bob: [6, 4], Mule: [4, 5], Cid: [6, 5], Cart: [5, 4] };
      const tokens = [];
      for (const [name, cell] of Object.entries(cast))
        tokens.push(await placeToken(scene, camp[name], cell, { disposition: 1 }));
      await drawRegion(scene, [0, 7], [9, 7], terrain(2));
      const elsewhere = await world.gm.Scene.create({ name: "Elsewhere" });
      await world.settled();
      expect(await join(camp)).toMatchObject({ ok: true });
      const combat = await createCombat(world, tokens.slice(0, 3));
      await combat.startCombat();
      const states = [];
      const note = async (work) => {
        await work;
        await world.settled();
        const budgets = [world.gm, player].flatMap(({ game }) =>
          tokens.slice(0, 3).map(({ actorId }) => game.actors.get(actorId).movementBudget()),
        );
        states.push({
          places: tokens.map(({ x, y }) => [x, y]),
          budgets: budgets.map(({ covered, allowance }) => [Math.round(10 * covered) / 10, allowance]),
        });
      };
      await note(player.game.scenes.get((looksAway ? elsewhere : scene).id).view());
      await note(
        player.game.scenes
          .get(scene.id)
          .tokens.get(tokens[0].id)
          .move(at(scene, [5, 8])),
      );
      if (looksAway) await player.game.scenes.get(scene.id).view();
      const anns = handle(world, player, tokens[0]);
      await note(anns.drag([5, 30]));
      await note(anns.undo());
      await note(anns.token.revertRecordedMovement(anns.token.movementHistory.at(-1).movementId));
      await note(anns.drag([5, 8]));
      return states;
    };
    const states = await play(true);
    expect(states).toEqual(await play(false));
    const [, away, , undone, reverted, again] = states;
    expect([away.budgets[0][0], reverted.budgets[0][0]]).toEqual([expect.closeTo(4, 0), 0]);
    expect([undone, again]).toEqual([away, away]);
  });
});
