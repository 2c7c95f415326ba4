import { describe, expect, it } from "vitest";
import { readLanguage } from "../../../tools/language.ts";
import { openWorld } from "../../support/world.ts";

describe("setting up a world", () => {
  async function open() {
    const world = await openWorld({ players: 1 });
    const items = [{ name: "Sack", type: "gear", system: { mass: 30 } }];
    const system = { abilities: { strength: 8 }, size: 3 };
    await world.gm.Actor.create({
      name: "Vala",
      type: "character",
      system,
      items,
      ownership: { default: 3 },
    });
    const states = async () => {
      await world.settled();
      return [world.gm, ...world.players].map(
        ({ game }) => game.actors.getName("Vala").system.derived.load.state,
      );
    };
    const lenient = structuredClone(world.gm.game.system.api.RULESETS.combined);
    lenient.load.bands[1].upTo = 1.5;
    return { world, api: world.gm.game.system.api, states, lenient };
  }

  it("updates every client's actors with the ruleset, and writes only settings", async () => {
    const { world, api, states, lenient } = await open();
    expect(await states()).toEqual(["heavilyEncumbered", "heavilyEncumbered"]);
    world.writes.length = 0;
    await api.setRuleset("hex");
    expect(await states()).toEqual(["unencumbered", "unencumbered"]);
    await api.setRuleset(lenient);
    expect(await states()).toEqual(["encumbered", "encumbered"]);
    await world.players[0].reload();
    expect(await states()).toEqual(["encumbered", "encumbered"]);
    expect(new Set(world.writes.map(({ documentName }) => documentName))).toEqual(new Set(["Setting"]));
    expect(world.gm.notifications).toEqual([]);
  });

  it("plays by house rules that a migration has stamped", async () => {
    const { world, api, states, lenient } = await open();
    await world.gm.game.settings.set("pack-and-pace", "houseRules", { ...lenient, migratedTo: 2 });
    await api.setRuleset("house");
    expect(await states()).toEqual(["encumbered", "encumbered"]);
  });

  it("refuses an invalid ruleset, an unknown one, and a player", async () => {
    const { world, api, lenient } = await open();
    world.writes.length = 0;
    await api.setRuleset({ ...lenient, ma: { ...lenient.ma, divisor: 0 } });
    expect(world.gm.notifications[0].message).toBe("“ma.divisor” must be a number from 0.1 to 100.");
    expect((await api.setRuleset("constructor")).reason).toBe("unknownRuleset");
    expect((await api.setRuleset("house")).reason).toBe("noHouseRules");
    expect((await world.players[0].game.system.api.setRuleset("hex")).reason).toBe("mayNotConfigure");
    expect(world.writes).toEqual([]);
  });

  it.each([{ load: 1 }, "text", null, [1]])(
    "plays by Combined, and tells the GM, if a macro stores %j",
    async (broken) => {
      const { world, api, states, lenient } = await open();
      await api.setRuleset(lenient);
      await world.gm.game.settings.set("pack-and-pace", "houseRules", broken);
      expect(await states()).toEqual(["heavilyEncumbered", "heavilyEncumbered"]);
      expect(world.gm.notifications).toHaveLength(1);
      const gm = await world.gm.reload();
      expect(gm.notifications[0].message).toContain("The Combined ruleset is in play");
      expect(world.players[0].notifications).toEqual([]);
    },
  );

  it.each([
    ["combined", "Hexes"],
    ["barsoom", "Hexes"],
    ["metric", "Spaces"],
  ])("loads the practice scenes once, and opens %s on %s", async (ruleset, scale) => {
    const { world, api } = await open();
    const { game } = world.gm;
    await api.setRuleset(ruleset);
    await api.loadPractice();
    expect(game.scenes.active.name).toBe(`Practice: ${scale}`);
    expect(game.scenes.map(({ tokens }) => tokens.contents.every(({ actor }) => actor))).toEqual([
      true,
      true,
      true,
      true,
    ]);
    const [first, second] = game.scenes.contents.flatMap(
      ({ tokens }) => tokens.getName("Bandit")?.actor ?? [],
    );
    await first.items.getName("Knife").delete();
    expect([first, second].map(({ items }) => !!items.getName("Knife"))).toEqual([false, true]);
    await game.actors.getName("Sprinter").update({ name: "Runner" });
    world.writes.length = 0;
    await api.loadPractice();
    expect(world.writes).toEqual([]);
  });
});

it("overrides, in each game's words, only text that exists", () => {
  const { Vocabulary, ...common } = readLanguage("en").PACKPACE;
  const missing = (words, base, path) =>
    Object.entries(words).flatMap(([key, text]) =>
      typeof text !== typeof base[key]
        ? `${path}.${key}`
        : typeof text === "object"
          ? missing(text, base[key], `${path}.${key}`)
          : [],
    );
  expect(Object.entries(Vocabulary).flatMap(([game, words]) => missing(words, common, game))).toEqual([]);
});
