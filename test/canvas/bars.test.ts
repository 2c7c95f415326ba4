import { expect, test } from "vitest";
import { openSkirmish } from "../support/skirmish.ts";

test("the HUD's bar takes hit points below 0, and no higher than their maximum", async () => {
  const { own, player } = await openSkirmish({ system: { hp: { value: 4, max: 10 } } });
  const after = async (value, isDelta) =>
    (await own.modifyTokenAttribute("hp", value, isDelta)).system.hp.value;
  expect([await after(-7, true), await after(-1, true), await after(-9, false)]).toEqual([-3, -4, -9]);
  expect([await after(50, true), await after(2.4, false), await after(NaN, false)]).toEqual([10, 2, 2]);
  player.Hooks.on("modifyTokenAttribute", () => false);
  expect(await after(-1, true)).toBe(2);
});

test("the bar stores no effect's share of the hit points", async () => {
  const { actor } = await openSkirmish({ system: { hp: { value: 4, max: 10 } } });
  const changes = [{ key: "system.hp.value", type: "add", value: 3, phase: "initial" }];
  await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Vigor", system: { changes } }]);
  await actor.modifyTokenAttribute("hp", -2, true);
  expect([actor.system.hp.value, actor._source.system.hp.value]).toEqual([5, 2]);
});

test("the pool is the second bar, and stops at 0", async () => {
  const { actor, token } = await openSkirmish({ system: { pool: { value: 3, max: 5 } } });
  await actor.modifyTokenAttribute("pool", -9, true);
  expect(token.getBarAttribute("bar2")).toMatchObject({
    attribute: "pool",
    value: 0,
    max: 5,
    editable: true,
  });
});

test("the load can be chosen as a bar, in the table's unit, and is never written", async () => {
  const { world, actor, token } = await openSkirmish({ load: 22, token: { bar2: { attribute: "load" } } });
  const { CONFIG, game } = world.gm;
  const max = actor.system.derived.load.allowance * game.system.api.activeRuleset().load.bands.at(-1).upTo;
  expect(token.getBarAttribute("bar2")).toMatchObject({ type: "bar", value: 22, max, editable: false });
  await game.settings.set("pack-and-pace", "massUnit", "kg");
  expect(token.getBarAttribute("bar2").value).toBe(10);
  world.writes.length = 0;
  await actor.modifyTokenAttribute("load", 1, false);
  expect(world.writes).toEqual([]);

  const { bar, value } = CONFIG.Actor.trackableAttributes.character;
  expect(bar).toContain("load");
  for (const attribute of [...bar, ...value]) {
    await token.update({ bar2: { attribute } });
    expect(token.getBarAttribute("bar2").value, attribute).toBeTypeOf("number");
  }
});
