// What a released format stored must open whole in every later release. Never save a fixture again to make this pass.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openWorld } from "../support/world.ts";

const fixture = (format) =>
  readFileSync(new URL(`../fixtures/format-${format}.json`, import.meta.url), "utf8");

/** Each fixture is the one before it, migrated, with what its own format added. */
const FORMATS = [1, 2, 3];

const essentials = ({ name, type, system, items = [] }) => ({
  name,
  type,
  system,
  items: items.map(essentials),
});

describe.each(FORMATS)("a format %d world", (format) => {
  const saved = fixture(format);
  const stored = JSON.parse(saved);

  test("keeps every field of every actor and item, and its settings", async () => {
    const { game } = (await openWorld({ saved })).gm;
    expect(game.actors.map((actor) => essentials(actor.toObject()))).toMatchObject(
      stored.Actor.map(essentials),
    );
    expect(game.items.map((item) => essentials(item.toObject()))).toMatchObject(stored.Item.map(essentials));
    const { activeRuleset, activeFormulas, partyMembers } = game.system.api;
    expect(activeRuleset().metric.zoneRounding).toBe("down");
    expect(activeRuleset().turn.activities.at(-1)).toEqual({
      id: "whistle",
      name: "Whistle",
      cost: "partial",
      act: "other",
      reaction: false,
    });
    expect(activeFormulas().initiative).toBe("2d6");
    expect(
      partyMembers()
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["Mule", "Rider", "Vala"]);
    expect(["massUnit", "movementLimit"].map((key) => game.settings.get("pack-and-pace", key))).toEqual([
      "kg",
      "warn",
    ]);
  });

  test("derives the same figures, with effects, riders and a token's overrides", async () => {
    const { game } = (await openWorld({ saved })).gm;
    const [scene] = game.scenes;
    const figures = [
      ...["Vala", "Mule", "Rider", "Goblin"].map((name) => game.actors.getName(name)),
      scene.tokens.getName("Chief").actor,
    ];
    expect(
      figures.map(({ system: { derived } }) => [
        derived.load.mass,
        derived.load.allowance,
        derived.adjDex,
        derived.movement.ma,
      ]),
    ).toEqual([
      [49 / 3, 25, 10, 8],
      [149, 196, 10, 6],
      [24, 49, 9, 5],
      [2.5, 49, 10, 6],
      [1.5, 100, 10, 6],
    ]);
    expect(scene.regions.contents[0].behaviors.contents[0].system.cost).toBe(2);
  });

  test("goes on with its fight where it stopped", async () => {
    const { game } = (await openWorld({ saved })).gm;
    const vala = game.actors.getName("Vala");
    expect(vala.turnStatus()).toMatchObject({
      left: 2,
      halfDrawn: "Dagger",
      tasks: [{ actions: 2, done: 1 }],
    });
    expect(vala.movementBudget()).toMatchObject({ covered: 2, allowance: 8 });
    expect((await vala.pickUp()).reason).toBe("notBeside");
    await game.combats.contents[0].nextRound();
    await vala.items.getName("Dagger").finishDrawing();
    expect(vala.items.getName("Dagger").system.place).toBe("hand");
    expect(vala.system.loadouts.map(({ name }) => name)).toEqual(["Travel"]);
  });
});

test("a format 2 world keeps its template and its links", async () => {
  const { game } = (await openWorld({ saved: fixture(2) })).gm;
  const [porter, barrel, chest] = ["Porter", "Barrel", "Chest"].map((name) => game.actors.getName(name));
  expect((await porter.takeAll(barrel)).reason).toBe("isTemplate");
  expect([chest.prototypeToken.actorLink, porter.items.getName("Strongbox").system.keyName]).toEqual([
    true,
    "Key",
  ]);
  expect(game.settings.get("pack-and-pace", "denominations").list).toMatchObject([
    { name: "Groat", value: 4 },
  ]);
  await porter.items.getName("Key").stow();
  expect(porter.items.getName("Key").system.place).toBe("belt");
});

test("a format 3 world keeps its burdens, spells, foes, timed effects and trip", async () => {
  const { game, fromUuidSync } = (await openWorld({ saved: fixture(3) })).gm;
  const { api } = game.system;
  const [carter, cub] = ["Carter", "Cub"].map((name) => game.actors.getName(name));
  // Eight rations, and a quarter of the cart with the cub in it.
  expect(carter.system.derived.load.mass).toBe(8 + (20 + 40) / 4);
  expect(carter.items.getName("Thunder").system.activation).toMatchObject({ radius: 1, save: "dexterity" });
  expect([cub.system.attacks, cub.items.getName("Claw").effects.size]).toEqual([2, 1]);
  await api.setPartyMembers([carter]);
  expect(api.readClock().timers).toMatchObject([{ name: "Slowed", holder: "Carter", seconds: 8 * 86_400 }]);
  expect(carter.previewLevelUp({ ability: "strength" }).ok).toBe(true);
  expect(fromUuidSync(game.settings.get("pack-and-pace", "encounterTable")).name).toBe("Fen");
  const [country] = game.scenes.getName("Wilds").regions.contents[0].behaviors;
  expect(country.system).toMatchObject({ terrain: "rough", inn: true });
  expect(game.settings.get("pack-and-pace", "trip")).toMatchObject({ done: 20, days: 1 });
  expect((await api.undoJourney(game.messages.contents.at(-1))).ok).toBe(true);
  expect([game.time.worldTime, carter.items.getName("Rations").system.quantity]).toEqual([0, 9]);
});

test("the present format is the major version, and has a fixture that opens without a write", async () => {
  const { game } = (await openWorld()).gm;
  const fresh = game.settings.get("pack-and-pace", "format");
  expect([Number.parseInt(game.system.version), FORMATS.at(-1)]).toEqual([fresh, fresh]);
  expect((await openWorld({ saved: fixture(fresh) })).writes).toEqual([]);
});
