import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SHIPPED_FORMULAS } from "../../src/rules/combat/formulas.ts";
import { idOf } from "../support/gear.ts";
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

/** The format 1 world, playing a shipped ruleset, with these formulas stored. */
function playing(ruleset: string, formulas = {}, edit = (_data) => {}) {
  const data = JSON.parse(FORMAT_1);
  const setting = (key) => data.Setting.find((each) => each.key === `pack-and-pace.${key}`);
  setting("ruleset").value = JSON.stringify(ruleset);
  setting("formulas").value = JSON.stringify({ ...SHIPPED_FORMULAS.threeDice, ...formulas });
  edit(data);
  return openWorld({ saved: JSON.stringify(data) });
}

test("a Barsoom world keeps the formulas that it changed, and takes the d20 for the rest", async () => {
  const formulasOf = async (changes) =>
    (await playing("barsoom", changes)).gm.game.system.api.activeFormulas();
  expect(await formulasOf({ unarmed: "1d2" })).toEqual({ ...SHIPPED_FORMULAS.d20, unarmed: "1d2" });
  expect(await formulasOf({ checkRoll: "2d10" })).toEqual({
    ...SHIPPED_FORMULAS.threeDice,
    checkRoll: "2d10",
    initiative: SHIPPED_FORMULAS.d20.initiative,
  });
});

test("a Barsoom combat under way ends on 3d6, and the d20 comes after it", async () => {
  const { game } = (await playing("barsoom")).gm;
  const [vala, [combat]] = [game.actors.getName("Vala"), game.combats];
  const fists = async () => {
    await vala.attackUnarmed({ waive: true });
    return game.messages.contents.at(-1).rolls[0].formula;
  };
  expect(await fists()).toBe("3d6");
  expect(combat.getCombatantsByActor(vala)[0].getInitiativeRoll().formula).toBe("1d6 + 10");
  await combat.delete();
  expect(await fists()).toMatch(/^1d20/);
});

test("a format 1 weapon whose name says that it shoots or is long is not cut down to 1 cell", async () => {
  const names = ["Longbow", "Laser pistol", "Boar spear", "Bowie knife", "Elbow spike"];
  const { game } = (
    await playing("combined", {}, (data) => {
      const arms = () =>
        names.map((name) => ({ _id: idOf(name), name, type: "weapon", system: { place: "back" } }));
      data.Item.push(...arms());
      data.Scene[0].tokens.find(({ name }) => name === "Chief").delta.items.push(...arms());
    })
  ).gm;
  const cellsOf = ({ system }) => system.range ?? system.reach;
  for (const items of [game.items, game.scenes.contents[0].tokens.getName("Chief").actor.items])
    expect(names.map((name) => cellsOf(items.getName(name)))).toEqual([50, 50, 2, 1, 1]);
  const rangeOf = (name) =>
    game.actors.contents.flatMap(({ items }) => items.getName(name) ?? [])[0].system.range;
  expect(["Radium pistol", "Bow", "Dart"].map(rangeOf)).toEqual([50, null, null]);
});
