import { at, GRIDS } from "../support/scenes.ts";
import { openSkirmish, rocks } from "../support/skirmish.ts";
import { median, ms, type Row } from "./measure.ts";

/** A function that checks one key step as the system does: the stop, and the last check before the write. */
async function stepCheck({ items = 5, tokens = 2 }) {
  const { player, scene, actor, foe, combat, mine, settle } = await openSkirmish({ system: { baseMa: 10 } });
  await actor.createEmbeddedDocuments(
    "Item",
    Array.from({ length: items }, () => rocks(0.01)),
  );
  const crowd = Array.from({ length: tokens - 2 }, (_, index) => ({
    actorId: foe.actorId,
    x: index * 10,
    y: 2000,
  }));
  const placed = await scene.createEmbeddedDocuments("Token", crowd);
  const combatants = placed.map(({ id, actorId }) => ({
    tokenId: id,
    sceneId: scene.id,
    actorId,
    initiative: 1,
  }));
  await settle(combat.createEmbeddedDocuments("Combatant", combatants));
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
async function interleaved(checks) {
  const times = checks.map(() => []);
  for (let round = 0; round < 60; round++) {
    for (const [index, check] of checks.entries()) {
      const start = performance.now();
      for (let call = 0; call < 50; call++) await check();
      times[index].push((performance.now() - start) / 50);
    }
  }
  return times.map(median);
}

/** The time to find the reach and hand over its cells. Drawing them and testing walls are Foundry's work. */
async function overlay(walls: number) {
  const options = { grid: GRIDS.hex, system: { baseMa: 48 }, cell: [60, 55] };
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
  let inFoundry = 0;
  const { prototype } = foundry.canvas.placeables.Token;
  for (const name of ["constrainMovementPath", "createTerrainMovementPath"]) {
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
    name: `Overlay for 48 hexes of reach, ${walls} walls (${cells} cells)`,
    result: `${ms(median(own))} (${ms(median(whole))} with the stand-in's wall tests)`,
    goal: "under 16 ms",
    met: median(own) < 16,
  };
}

export default async function (): Promise<Row[]> {
  const checks = [await stepCheck({}), await stepCheck({ items: 500 }), await stepCheck({ tokens: 200 })];
  const [base, ...others] = await interleaved(checks);
  const compared = ["500 items", "200 tokens, all in the combat"].map((name, index) => ({
    name: `A step's check, ${name}`,
    result: `${ms(others[index])} (${(others[index] / base).toFixed(2)} times)`,
    goal: "within 20%",
    met: others[index] < 1.2 * base,
  }));
  return [
    { name: "A step's check, 5 items and 2 tokens", result: ms(base) },
    ...compared,
    await overlay(0),
    await overlay(50),
  ];
}
