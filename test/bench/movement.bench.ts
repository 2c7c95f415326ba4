import { SWORD } from "../support/figures.ts";
import { at, drawRegion, GRIDS, placeToken } from "../support/scenes.ts";
import { openSkirmish, rocks } from "../support/skirmish.ts";
import { median, ms, type Row } from "./measure.ts";

/** Armed foes in the combat, one in each of some cells. They face down the map. */
async function addFoes({ scene, foe, combat, settle }, cells: number[][]) {
  await foe.actor.createEmbeddedDocuments("Item", [SWORD]);
  const crowd = cells.map((cell) => ({ actorId: foe.actorId, disposition: -1, ...at(scene, cell) }));
  const placed = await scene.createEmbeddedDocuments("Token", crowd);
  const combatants = placed.map(({ id, actorId }) => ({
    tokenId: id,
    sceneId: scene.id,
    actorId,
    initiative: 1,
  }));
  await settle(combat.createEmbeddedDocuments("Combatant", combatants));
}

/** A function that checks one key step as the system does: the stop, and the last check before the write. */
async function stepCheck({ items = 5, tokens = 2, ruleset = "combined", rides = false }) {
  const skirmish = await openSkirmish({ ruleset, system: { baseMa: 10 } });
  const { player, scene, actor, mine } = skirmish;
  await actor.createEmbeddedDocuments(
    "Item",
    Array.from({ length: items }, () => rocks(0.01)),
  );
  if (rides) {
    const system = { baseMa: 10, carryMultiplier: 10 };
    const horse = await skirmish.world.gm.Actor.create({ name: "Horse", type: "creature", system });
    await placeToken(scene, horse, [5, 5]);
    if (!(await skirmish.settle(actor.ride(horse, { waive: true }))).ok) throw new Error("Nobody rides.");
  }
  // The first rank lines the token's way, with its back to it.
  const cellOf = (_, index) => [6 + 2 * Math.floor(index / 18), 2 * (index % 18)];
  await addFoes(skirmish, Array.from({ length: tokens - 2 }, cellOf));
  await mine.drag([5, 8]);
  let movement;
  player.Hooks.once("preMoveToken", (_, given) => !(movement = given));
  await mine.drag([5, 9]);
  const { token } = mine;
  const path = [at(scene, [5, 8]), at(scene, [5, 9])];
  return async () => {
    // A path is held to the budget only while its token is being updated.
    const updating = token._preUpdate({}, {}, player.game.user);
    token.object.constrainMovementPath(path, { history: true });
    await updating;
    if (!(await token._preUpdateMovement(movement, {}))) throw new Error("The step was refused.");
  };
}

/** Median times of batches, taken by turns so that noise falls on all alike. */
async function interleaved(checks, calls = 50) {
  const times = checks.map(() => []);
  for (let round = 0; round < 60; round++) {
    for (const [index, check] of checks.entries()) {
      const start = performance.now();
      for (let call = 0; call < calls; call++) await check();
      times[index].push((performance.now() - start) / calls);
    }
  }
  return times.map(median);
}

/** The time to find the reach and hand over its cells. Drawing them and testing walls are Foundry's work. */
async function overlay(walls: number, kind = "hex", most = 16) {
  const options = { grid: GRIDS[kind], scale: "hexes", system: { baseMa: 48 }, cell: [60, 55] };
  const { player, scene, token, settle } = await openSkirmish(options);
  await scene.update({ width: 11_000, height: 11_000 });
  const lines = Array.from({ length: walls }, (_, index) =>
    [(index * 977) % 9000, (index * 1613) % 9000].map((pixels) => pixels + 1013),
  );
  await settle(
    scene.createEmbeddedDocuments(
      "Wall",
      lines.map(([x, y]) => ({ c: [x, y, x + 300, y + 100] })),
    ),
  );
  const { canvas, game, foundry } = player;
  canvas.tokens.get(token.id).control();

  let cells = 0;
  canvas.interface.grid.highlightPosition = () => cells++;
  const drawing = canvas.interface.grid.addHighlightLayer("pack-and-pace.reach");
  drawing.drawPolygon = () => ++cells && drawing;
  let inFoundry = 0;
  const { prototype } = foundry.canvas.placeables.Token;
  for (const name of ["constrainMovementPath", "createTerrainMovementPath", "checkCollision"]) {
    const original = prototype[name];
    prototype[name] = function (...args) {
      const start = performance.now();
      const result = original.apply(this, args);
      inFoundry += performance.now() - start;
      return result;
    };
  }
  const draw = game.settings.settings.get("pack-and-pace.showReach").onChange;
  const [own, whole] = [[], []];
  for (let round = 0; round < 25; round++) {
    player.Hooks.callAll("updateScene", canvas.scene, {});
    inFoundry = cells = 0;
    const start = performance.now();
    draw();
    whole.push(performance.now() - start);
    own.push(whole.at(-1) - inFoundry);
  }
  return {
    name: `Overlay for 48 hexes of reach, ${kind}, ${walls} walls (${cells} shapes)`,
    result: `${ms(median(own))} (${ms(median(whole))} with the stand-in's wall tests)`,
    goal: `under ${most} ms`,
    met: median(own) < most,
  };
}

/** A function that draws the overlay anew under Hex, with some foes scattered over the token's reach. */
async function overlayAmong(foes: number, baseMa: number, grid = GRIDS.hex) {
  const skirmish = await openSkirmish({ ruleset: "hex", grid, system: { baseMa }, cell: [60, 55] });
  const { player, scene, token } = skirmish;
  await scene.update({ width: 11_000, height: 11_000 });
  const cellOf = (_, index) => {
    // A sunflower's pattern fills a disc evenly.
    const [distance, angle] = [3 + (baseMa - 3) * Math.sqrt(index / foes), index * 2.4];
    return [Math.round(60 + distance * Math.sin(angle)), Math.round(55 + 0.87 * distance * Math.cos(angle))];
  };
  await addFoes(skirmish, Array.from({ length: foes }, cellOf));
  // Drawing the cells is Foundry's work, and would hide the difference.
  player.canvas.interface.grid.highlightPosition = () => {};
  player.canvas.tokens.get(token.id).control();
  const draw = player.game.settings.settings.get("pack-and-pace.showReach").onChange;
  return () => {
    // As after a move of the token, the search is made again but the other figures stay where they are.
    player.Hooks.callAll("canvasReady", player.canvas);
    draw();
  };
}

/** The time to draw the overlay without a grid, among 16 Zones of 6 by 6 cells. */
async function overlayInZones(): Promise<Row> {
  const options = { grid: GRIDS.gridless, system: { baseMa: 12 }, cell: [14, 15] };
  const { player, scene, token, settle } = await openSkirmish(options);
  const starts = [1, 7, 13, 19];
  for (const i of starts)
    for (const j of starts) await settle(drawRegion(scene, [i, j], [i + 5, j + 5], { type: "zone" }));
  player.canvas.tokens.get(token.id).control();
  const drawing = player.canvas.interface.grid.addHighlightLayer("pack-and-pace.reach");
  drawing.drawPolygon = () => drawing;
  const draw = player.game.settings.settings.get("pack-and-pace.showReach").onChange;
  const [time] = await interleaved(
    [
      () => {
        player.Hooks.callAll("canvasReady", player.canvas);
        draw();
      },
    ],
    1,
  );
  return { name: "Overlay among 16 Zones", result: ms(time), goal: "under 16 ms", met: time < 16 };
}

function compare(name: string, [base, time]: number[], most: number): Row {
  return {
    name,
    result: `${ms(time)} (${(time / base).toFixed(2)} times ${ms(base)})`,
    goal: `at most ${most} times`,
    met: time <= most * base,
  };
}

export default async function (): Promise<Row[]> {
  const steps = async (base, other) =>
    interleaved([await stepCheck(base), await stepCheck({ ...base, ...other })]);
  const overlays = async (...given) =>
    interleaved([await overlayAmong(0, ...given), await overlayAmong(50, ...given)], 1);
  const [alone, crowded] = await overlays(12, GRIDS.gridless);
  return [
    compare("A step's check, 500 items against 5", await steps({}, { items: 500 }), 1.2),
    compare("A step's check, 200 tokens against 2", await steps({}, { tokens: 200 }), 1.5),
    compare("The same with engagement", await steps({ ruleset: "hex" }, { tokens: 200 }), 1.5),
    compare(
      "A step's check, with a rider against on foot",
      await steps({ tokens: 30 }, { rides: true }),
      1.5,
    ),
    await overlay(0),
    await overlay(50),
    await overlay(0, "gridless", 10),
    await overlay(50, "gridless"),
    compare("Overlay for 48 hexes of reach, 50 foes against none", await overlays(48), 2),
    compare("The same for 12 hexes", await overlays(12), 2),
    {
      name: "The same without a grid",
      result: `${ms(crowded)}, and ${ms(alone)} among none`,
      goal: "under 16 ms",
      met: crowded < 16,
    },
    await overlayInZones(),
  ];
}
