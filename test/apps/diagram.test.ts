import { describe, expect, test } from "vitest";
import { VALA } from "../support/gear.ts";
import { rocks } from "../support/skirmish.ts";
import { openWorld } from "../support/world.ts";

const results = ({ content }) => [...content.matchAll(/<strong>(.*?)<\/strong>/g)].map(([, text]) => text);

describe("the step diagram in chat", () => {
  async function setUp(data = {}) {
    const world = await openWorld({ players: 1 });
    const system = { ...VALA, baseMovement: 13, sprintSkill: 2 };
    const actor = await world.gm.Actor.create({
      name: "Vala",
      type: "character",
      system,
      items: [rocks(15)],
      ...data,
    });
    await world.settled();
    const post = async (topic) => (await actor.postSteps(topic)).ok && world.gm.game.messages.contents.at(-1);
    return { world, actor, post };
  }

  test("takes a Sprint from 13 m to 16 Spaces or 3 Zones", async () => {
    const { post } = await setUp();
    expect(results(await post("sprint"))).toEqual([
      "13 m",
      "9.75 m",
      "29.25 m",
      "4 m",
      "33.25 m",
      "16 Spaces",
      "3 Zones",
      "6d6 hexes",
      "The result is 33.25 m. On the map that is 16 Spaces, 3 Zones, or 6d6 hexes, by the scene&#x27;s scale.",
    ]);
  });

  test("explains every figure of every ruleset", async () => {
    const { world, post } = await setUp();
    for (const ruleset of ["combined", "hex", "barsoom", "metric"]) {
      await world.gm.game.settings.set("pack-and-pace", "ruleset", ruleset);
      for (const topic of ["allowance", "load", "armorPenalty", "adjDex", "ma", "walk", "sprint"]) {
        expect(results(await post(topic)).at(-1)).toMatch(/^The result is [\d−]/);
      }
    }
  });

  test("keeps users' text as text, and follows the roll mode", async () => {
    const { world, post } = await setUp({ name: "<img src=x> [[1d6]]" });
    await world.gm.game.settings.set("core", "messageMode", "gm");
    const { content, whisper } = await post("load");
    expect(content).not.toMatch(/<img|\[\[|inline-roll/);
    expect(whisper).toEqual([world.gm.game.user.id]);
  });

  test("is refused for an unknown figure, and to one who may not observe the actor", async () => {
    const { world, actor } = await setUp();
    expect((await actor.postSteps("luck")).reason).toBe("unknownTopic");
    expect((await world.players[0].game.actors.get(actor.id).postSteps("ma")).reason).toBe("notObserved");
    expect(world.gm.game.messages.size).toBe(0);
  });
});
