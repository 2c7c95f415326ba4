import { SYSTEM_ID } from "../../src/id.ts";
import { type Checks, holds, same, spy, until } from "./check.ts";
import { at, columnOf, type Stage, walk } from "./stage.ts";

const MUD = { type: "modifyMovementCost", system: { difficulties: { walk: 2 } } };

/** As the system prices a path: anew, whatever costs its waypoints state. */
function measure(token, path) {
  const bare = path.map(({ cost: _, ...waypoint }) => waypoint);
  return token.object.measureMovementPath(token.getCompleteMovementPath(bare), {});
}

export function whyUnlimited(): string | undefined {
  if (game.settings.get(SYSTEM_ID, "movementLimit") !== "enforce")
    return "The movement limit is not enforced.";
  if (ui.controls.controls.tokens.tools.unconstrainedMovement.active) return "Unconstrained movement is on.";
}

async function figureInCombat(stage: Stage, data = {}) {
  const actor = await stage.actor();
  return { actor, ...(await stage.fighter({ actorId: actor.id, actorLink: true, ...data })) };
}

/** Waits for a figure that set out from the first column to stand where one more cell would be too many. */
export function stopAtLimit(actor, token) {
  return until(() => {
    const { covered, allowance } = actor.movementBudget();
    const perCell = covered / (columnOf(token) - 1);
    return covered <= allowance + 1e-6 && covered + perCell > allowance + 1e-6;
  }, "a stop on the last cell within the allowance");
}

/** Sends a new figure farther than it can go. */
async function stopsAtLimit(stage: Stage, waypoints, data = {}) {
  const { actor, token } = await figureInCombat(stage, data);
  await walk(token, ...waypoints);
  await stopAtLimit(actor, token);
  return { actor, token };
}

export const MOVEMENT: Checks = {
  async "A planned path is constrained as a preview, and a move is not"(stage) {
    const token = await stage.token();
    const calls = spy(token.object, "constrainMovementPath");
    await token.object.findMovementPath([at(1), at(4)], { preview: true }).promise;
    holds(calls.length > 0 && calls.every(([, options]) => options.preview), "planning passes preview");
    calls.length = 0;
    await walk(token, at(4));
    holds(
      calls.some(([, options]) => !options.preview),
      "a move is constrained without preview",
    );
  },

  async "An undo comes as one, and restores the history"(stage) {
    const { token } = await stage.fighter();
    await walk(token, at(2));
    const before = token.movementHistory.length;
    const [moves, updates] = [spy(token, "_preUpdateMovement"), spy(token, "_preUpdate")];
    const undoings = {
      "Ctrl+Z": () => canvas.tokens.undoHistory(),
      revertRecordedMovement: () => token.revertRecordedMovement(token.movementHistory.at(-1).movementId),
    };
    for (const [name, undo] of Object.entries(undoings)) {
      await walk(token, at(4));
      await undo();
      await until(() => columnOf(token) === 2, `the way back by ${name}`);
      const [{ method }] = moves.at(-1);
      same(method, "undo", `the method of ${name}`);
      holds(updates.at(-1)[1].isUndo, `_preUpdate is told that ${name} is an undo`);
      same(token.movementHistory.length, before, `waypoints after ${name}`);
    }
  },

  async "The history names each step by its movement's id"(stage) {
    const { token } = await stage.fighter();
    const moves = spy(token, "_preUpdateMovement");
    await walk(token, at(3));
    const ids = new Set(token.movementHistory.slice(1).map(({ movementId }) => movementId));
    same([...ids], [moves[0][0].id], "movementId");
  },

  async "A move waits for a write to its combatant, and can be refused"(stage) {
    const { token, combatant } = await stage.fighter();
    token._preUpdateMovement = async ({ destination }) => {
      await combatant.update({ flags: { world: { seen: [columnOf(token)] } } });
      return destination.x < at(5).x;
    };
    await walk(token, at(3));
    same([combatant.flags.world.seen, columnOf(token)], [[1], 3], "the column before and after");
    await walk(token, at(6));
    same([combatant.flags.world.seen, columnOf(token)], [[3], 3], "the column around a refusal");
  },

  async "The history has its start and its terrain, and bridges a gap for nothing"(stage) {
    await stage.region(3, 5, [MUD]);
    const { token } = await stage.fighter();
    await walk(token, at(6));
    same(token.movementHistory[0].x, at(1).x, "the first waypoint");
    same(measure(token, token.movementHistory).cost, 14, "five cells, two of them doubled");
    token._shouldRecordMovementHistory = () => false;
    await walk(token, at(9));
    delete token._shouldRecordMovementHistory;
    await walk(token, at(10));
    holds([2, 16].includes(measure(token, token.movementHistory).cost), "the unrecorded cells are free");
  },

  async "Displacing adds no cost and no diagonal"(stage) {
    const token = await stage.token();
    const { cost, diagonals, segments } = measure(token, [at(1), { ...at(4, 3), action: "displace" }]);
    same([cost, diagonals, segments.length], [0, 0, 1], "cost, diagonals and segments");
    const { teleport, measure: isMeasured } = CONFIG.Token.movement.actions.displace;
    same([teleport, isMeasured], [true, false], "teleport and measure");
  },

  async "Terrain can be found again on a path that has been constrained"(stage) {
    await stage.region(3, 5, [MUD]);
    const token = await stage.token();
    const once = token.object.createTerrainMovementPath([at(1), at(6)], { preview: false });
    const [constrained] = token.object.constrainMovementPath(once, { preview: true });
    const corners = constrained.filter(({ intermediate }) => !intermediate);
    same(corners.length, 2, "waypoints that are not intermediate");
    const twice = token.object.createTerrainMovementPath(corners, { preview: false });
    same([measure(token, once).cost, measure(token, twice).cost], [14, 14], "the cost each time");
  },

  async "Documents alone give the terrain and the cost that the canvas does"(stage) {
    const region = await stage.region(3, 5, [MUD]);
    const token = await stage.token();
    const { TerrainData, actions } = CONFIG.Token.movement;
    const [from, to] = token.getCompleteMovementPath([at(3), { ...at(4), action: "crawl" }]);
    const segments = token.segmentizeRegionMovementPath(region, [from, to]);
    holds(segments.length > 0 && token.testInsideRegion(region, to), "the step is in the Region");
    const effects = region.behaviors.contents[0].system._getTerrainEffects(
      token,
      { ...to, preview: false },
      {},
    );
    const path = [from, { ...to, terrain: TerrainData.resolveTerrainEffects(effects) }];
    const [overTerrain, byAction] = [
      TerrainData.getMovementCostFunction(token, {}),
      actions.crawl.getCostFunction(token, {}),
    ];
    const cost = (...step) => byAction(overTerrain(...step), ...step);
    const onCanvas = measure(token, token.object.createTerrainMovementPath([from, to], {}));
    same([token.measureMovementPath(path, { cost }).cost, onCanvas.cost], [8, 8], "a crawl through mud");
  },

  async "A move can be made while another is being refused"(stage) {
    const token = await stage.token();
    token._preUpdateMovement = async ({ destination }) => {
      if (destination.x === at(5).x) await token.move(at(3));
      return destination.x !== at(5).x;
    };
    await walk(token, at(5));
    await until(() => columnOf(token) === 3, "the end of the shorter move");
  },

  async "A wall ends a preview"(stage) {
    await stage.make("Wall", { c: [400, 0, 400, 600] }, stage.scene);
    const { object } = await stage.token();
    const endOf = (column) =>
      object.constrainMovementPath([at(1), at(column)], { preview: true })[0].at(-1).x;
    await until(() => endOf(6) < at(4).x, "a path that ends before the wall");
    same(endOf(3), at(3).x, "the end of the way up to the wall");
  },

  async "A turn's start clears its own history, and no other"(stage) {
    if (!game.user.isActiveGM) return "Another GM runs the turns.";
    const { token, combat, combatant } = await stage.fighter();
    const other = await stage.token(at(1, 2));
    await combat.createEmbeddedDocuments("Combatant", [{ tokenId: other.id, sceneId: stage.scene.id }]);
    await walk(token, at(2));
    await walk(other, at(2, 2));
    const calls = spy(combat, "_clearMovementHistoryOnStartTurn");
    const turn = 1 - combat.turns.indexOf(combatant);
    await combat.update({ round: 1 + (turn === 0), turn });
    await until(() => other.movementHistory.length === 0, "an empty history");
    same(calls.at(-1)[1].round, combat.round, "the round in the context");
    holds(token.movementHistory.length > 0, "the other history is kept");
  },

  async "A figure stops at its limit, and an undo gives the distance back"(stage) {
    if (whyUnlimited()) return whyUnlimited();
    const { actor, token } = await stopsAtLimit(stage, [at(78)]);
    await canvas.tokens.undoHistory();
    await until(() => columnOf(token) === 1 && actor.movementBudget().covered === 0, "the refund");
  },

  async "A move that is cut short keeps its elevation"(stage) {
    if (whyUnlimited()) return whyUnlimited();
    const { token } = await stopsAtLimit(stage, [at(78)], { elevation: 3 });
    same(token._source.elevation, 3, "the elevation");
  },

  async "A move that is split at a Region's border ends in a cell"(stage) {
    if (whyUnlimited()) return whyUnlimited();
    const { token } = await figureInCombat(stage);
    const last = columnOf(await stopsAtLimit(stage, [at(78, 2)], at(1, 2)).then((other) => other.token));
    await stage.region(last + 0.8, 70, [
      { type: "displayScrollingText", system: { events: ["tokenMoveIn"] } },
    ]);
    await walk(token, at(78));
    const isOver = () => token.movement?.pending.waypoints.length === 0;
    await until(() => isOver() && columnOf(token) === last, "a stop on the last cell");
  },

  async "A module's test of a path is not taken for a move"(stage) {
    const { token } = await figureInCombat(stage);
    const [path] = token.object.constrainMovementPath([at(1), at(78)], {});
    same(path.at(-1).x, at(78).x, "the end of the path");
  },

  async "A move of several legs stops at the limit too"(stage) {
    if (whyUnlimited()) return whyUnlimited();
    await stopsAtLimit(stage, [{ ...at(2), explicit: true, checkpoint: true }, at(78)]);
  },
};
