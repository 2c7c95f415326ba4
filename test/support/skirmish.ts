import { setTimeout } from "node:timers/promises";
import { VALA } from "./gear.ts";
import { createCombat, GRIDS, handle, openScene, placeToken } from "./scenes.ts";
import { openWorld } from "./world.ts";

export const rocks = (mass) => ({ name: "Rocks", type: "gear", system: { mass, place: "back" } });

/** A player's figure and the GM's, in a started combat in which it is the player's turn. */
export async function openSkirmish({
  switches = {},
  players = 1,
  grid = GRIDS.hex,
  scale = "",
  ruleset = "combined",
  diagonals = 0,
  system = {},
  load = 0,
  cell = [5, 5],
  token: tokenData = {},
} = {}) {
  const world = await openWorld({ switches, players });
  const { game, Actor } = world.gm;
  const [player] = world.players;
  await game.settings.set("pack-and-pace", "ruleset", ruleset);
  await game.settings.set("core", "gridDiagonals", diagonals);
  const scene = await openScene(world, grid, { flags: { "pack-and-pace": { scale } } });
  const ownership = { [player.game.user.id]: 3 };
  const items = load ? [rocks(load)] : [];
  const actor = await Actor.create({
    name: "Vala",
    type: "character",
    system: { ...VALA, ...system },
    items,
    ownership,
  });
  const token = await placeToken(scene, actor, cell, tokenData);
  const foe = await placeToken(scene, await Actor.create({ name: "Foe", type: "creature" }), [0, 1]);
  const combat = await createCombat(world, [token, foe]);
  await combat.startCombat();
  await world.settled();

  const settle = async (work) => {
    const result = await work;
    await world.settled();
    return result;
  };
  const own = player.game.actors.get(actor.id);
  return {
    world,
    player,
    scene,
    actor,
    token,
    foe,
    combat,
    own,
    settle,
    mine: handle(world, player, token),
    gms: handle(world, world.gm, token),
    budget: () => own.movementBudget(),
    notice: (client = player) => client.notifications.at(-1)?.message,
    nextRound: async () => {
      await settle(combat.nextTurn());
      await settle(combat.nextTurn());
    },
  };
}

/** Selects a token, and returns the highlight layer once the overlay has been drawn anew. */
export async function overlayOf({ canvas }, { id }) {
  canvas.tokens.releaseAll();
  const layer = canvas.interface.grid.addHighlightLayer("pack-and-pace.reach");
  while (layer.shapes.length > 0) await setTimeout(5);
  canvas.tokens.get(id).control();
  while (layer.shapes.length === 0) await setTimeout(5);
  return layer;
}
