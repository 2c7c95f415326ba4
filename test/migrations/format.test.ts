import { afterEach, expect, test, vi } from "vitest";
import { upgradeWorld } from "../../src/commands/setup/upgrade-world.ts";
import { FORMAT } from "../../src/migrations/format.ts";
import { migration } from "../../src/migrations/migrate.ts";
import { RULESETS } from "../../src/rules/index.ts";
import { createActor, lastMessage, thing } from "../support/gear.ts";
import { openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

/** The runner is tried on a migration made up here. Running it twice on anything would show. */
const DOUBLING = {
  actor(system) {
    if (system.hp?.max) system.hp.max *= 2;
  },
  item: (system) => void (system.mass *= 2),
  houseRules: (ruleset) => void (ruleset.ma.divisor *= 2),
};

/** Runs the source's runner as the GM's client. */
function upgrade({ gm }, steps) {
  for (const name of ["game", "CONFIG", "foundry", "ui", "Hooks", "Actor", "Item", "Scene", "ChatMessage"])
    vi.stubGlobal(name, gm[name]);
  return upgradeWorld(steps.map(migration));
}

vi.mock("../../src/writer/writer.ts", () => ({ isWriter: async () => true }));

afterEach(() => vi.unstubAllGlobals());

async function formatOneWorld() {
  const world = await openWorld();
  const { game, Item } = world.gm;
  const scene = await openScene(world);
  const data = { type: "creature", system: { abilities: { strength: 10 }, hp: { max: 10 } } };
  const base = await createActor(world, "Goblin", [thing("Club", { mass: 3 })], data);
  const gone = await createActor(world, "Gone", [], data);
  const [plain, chief] = [
    await placeToken(scene, base, [1, 1], { actorLink: false }),
    await placeToken(scene, base, [1, 2], { actorLink: false }),
  ];
  await placeToken(scene, gone, [1, 3], { actorLink: false });
  await gone.delete();
  await chief.actor.update({ system: { abilities: { strength: 16 }, hp: { max: 16 } } });
  await chief.actor.createEmbeddedDocuments("Item", [{ name: "Crown", type: "gear", system: { mass: 1 } }]);
  const rope = await Item.create({ name: "Rope", type: "gear", system: { mass: 5 } });
  await game.settings.set("pack-and-pace", "houseRules", structuredClone(RULESETS.combined));
  await game.settings.set("pack-and-pace", "ruleset", "house");
  await game.settings.set("pack-and-pace", "format", 1);
  const state = () => ({
    actors: [base, plain.actor, chief.actor].map(({ system, items }) => [
      system.abilities.strength,
      system.hp.max,
      items.map((item) => item.system.mass).sort((a, b) => a - b),
    ]),
    rope: rope.system.mass,
    divisor: game.system.api.activeRuleset().ma.divisor,
    format: game.settings.get("pack-and-pace", "format"),
  });
  return { world, state };
}

const MIGRATED = {
  actors: [
    [10, 20, [6]],
    [10, 20, [6]],
    [16, 32, [2, 6]],
  ],
  rope: 10,
  divisor: 6,
  format: 2,
};

test("a migration reaches everything once, keeps overrides, and reports a token without an actor", async () => {
  const { world, state } = await formatOneWorld();
  expect(state().format).toBe(1);
  await upgrade(world, [DOUBLING]);
  expect(state()).toEqual(MIGRATED);
  expect(world.gm.game.messages.contents.at(-1).content).toContain("not migrated: Gone");
  world.writes.length = 0;
  await upgrade(world, [DOUBLING]);
  expect(world.writes).toEqual([]);
});

test.each([0, 1, 2, 3, 4, 5])(
  "a migration whose write %d fails is finished by the next run",
  async (failing) => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const { world, state } = await formatOneWorld();
    let writes = 0;
    world.setFault(() => (writes++ === failing ? { fail: "before" } : undefined));
    await upgrade(world, [DOUBLING]);
    expect([state().format, lastMessage(world.gm)]).toEqual([
      1,
      expect.stringContaining("could not be migrated"),
    ]);
    await upgrade(world, [DOUBLING]);
    expect(state()).toEqual(MIGRATED);
  },
);

test("a world from a newer release is never rewritten", async () => {
  const first = await openWorld();
  await createActor(first, "Vala", [thing("Rope")]);
  await first.gm.game.settings.set("pack-and-pace", "format", FORMAT + 1);
  const world = await openWorld({ saved: first.save() });
  const { game } = world.gm;
  const vala = game.actors.getName("Vala");
  expect(lastMessage(world.gm)).toContain("saved by a newer");
  expect((await vala.items.getName("Rope").moveTo("belt")).reason).toBe("newerFormat");
  await vala.update({ name: "Changed" });
  await vala.items.getName("Rope").delete();
  await game.settings.set("pack-and-pace", "ruleset", "hex");
  expect([world.writes, world.save()]).toEqual([[], first.save()]);
});
