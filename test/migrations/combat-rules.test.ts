import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openWorld } from "../support/world.ts";

const FORMAT_1 = readFileSync(new URL("../fixtures/format-1.json", import.meta.url), "utf8");

test("a combat under way in a format 1 world is marked to end by the rules that it began with", async () => {
  const { gm } = await openWorld({ saved: FORMAT_1 });
  const started = gm.game.combats.filter((combat) => combat.started);
  expect(started.map((combat) => combat.getFlag("pack-and-pace", "plainRules"))).toEqual([true]);
});

test("house rules stored without the stages of combat have them all off", async () => {
  const { api } = (await openWorld()).gm.game.system;
  const { combat, ...stored } = api.activeRuleset();
  expect(combat.reach).toBe(true);
  expect((await api.setRuleset(stored)).ok).toBe(true);
  expect(api.activeRuleset().combat).toMatchObject({
    reach: false,
    obstacles: false,
    facing: null,
    phases: false,
  });
});
