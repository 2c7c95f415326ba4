import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../support/seed.ts";
import { buildWorld, EVERYTHING, FEATURES, worlds } from "./worlds.ts";

/** What shows that a feature has reached the world. */
const SIGNS = {
  rider: ({ tokens }) => tokens.Horse.actor.figure.riderMass > 0,
  burden: ({ tokens }) => tokens.Chest.actor.system.bearers.length === 1,
  wornEffect: ({ tokens }, { name }) => tokens[name].actor.items.getName("Boots").effects.size === 1,
  timedEffect: ({ tokens }, { name }) => tokens[name].actor.effects.getName("Haste").isTemporary,
  lock: ({ tokens }, { name }) => tokens[name].actor.items.getName("Casket").system.locked,
  unidentified: ({ tokens }, name) => tokens[name].actor.items.some(({ system }) => system.trueName),
  hidden: ({ tokens }, name) => tokens[name].hidden,
  large: ({ tokens }, name) => tokens[name].width === 2,
  raised: ({ tokens }, { name }) => tokens[name].elevation > 0,
  // A creature's only token is linked as the creature takes a seat.
  unlinked: ({ tokens }, name, { rider }) => tokens[name].actor.isToken || rider === name,
  beast: ({ tokens }, name) => tokens[name].actor.items.getName("Hide").system.natural,
  fallen: ({ tokens }, name) => tokens[name].actor.statuses.has("unconscious"),
  trip: ({ world }, km) => world.players[0].game.settings.get("pack-and-pace", "trip").route[0].km === km,
  levelDue: ({ tokens }, name) => tokens[name].actor.previewLevelUp({ ability: "strength" }).ok,
  phases: ({ world }) => world.gm.game.system.api.activeRuleset().combat.phases,
  ownFigureOnly: ({ world, actors }) => !actors.Bob.testUserPermission(world.players[0].game.user, "LIMITED"),
  otherLevel: ({ tokens }, name) => tokens[name].level !== tokens.Ann.level,
  carrier: ({ world }, name) => world.gm.game.actors.getName(name).hasPlayerOwner,
  wall: ({ scene }) => scene.walls.size === 1,
  zone: ({ scene }) => scene.regions.contents[0].behaviors.contents[0].system.cost === 1,
};

test("a world has what its plan says, and nothing in it was refused", async () => {
  expect(Object.keys(FEATURES).filter((name) => EVERYTHING.features[name] === null)).toEqual([]);
  await fc.assert(
    fc.asyncProperty(worlds, async (plan) => {
      const built = await buildWorld(plan);
      const { features } = plan;
      const missing = Object.entries(SIGNS).filter(
        ([name, shows]) => features[name] !== null && !shows(built, features[name], features),
      );
      expect(missing.map(([name]) => name)).toEqual([]);
      expect(built.combat?.started ?? null).toBe(plan.combat);
      expect(built.world.gm.notifications).toEqual([]);
    }),
    { numRuns: runs(2, 20), examples: [[EVERYTHING]] },
  );
});
