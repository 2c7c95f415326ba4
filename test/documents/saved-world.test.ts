// What a released format stored must open whole in every later release. Never save a fixture again to make this pass.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { GENERATIONS, openWorld } from "../support/world.ts";

const saved = readFileSync(new URL("../fixtures/format-1.json", import.meta.url), "utf8");
const stored = JSON.parse(saved);

const essentials = ({ name, type, system, items = [] }) => ({
  name,
  type,
  system,
  items: items.map(essentials),
});

describe.each(GENERATIONS)("a format 1 world on generation %d", (generation) => {
  test("keeps every field of every actor and item, and its settings", async () => {
    const { game } = (await openWorld({ generation, saved })).gm;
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
    const { game } = (await openWorld({ generation, saved })).gm;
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
    const { game } = (await openWorld({ generation, saved })).gm;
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
