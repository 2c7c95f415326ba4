import { expect, test } from "vitest";
import {
  chanceOf,
  deriveFigure,
  parseMass,
  planLighten,
  planRetrieval,
  RULESETS,
} from "../../src/rules/index.ts";
import { box, inside, thing } from "../support/gear.ts";

const PLANNERS = {
  deriveFigure: (figure, ruleset) => deriveFigure(figure, ruleset),
  planLighten: (figure, ruleset) => planLighten(figure, "encumbered", ruleset),
  planRetrieval: (figure, ruleset) => planRetrieval(figure, "Rope", ruleset),
};

test.each(Object.entries(PLANNERS))("%s says what a figure and a ruleset are", (_, call) => {
  for (const figure of [undefined, null, "Vala", { items: {} }])
    expect(() => call(figure)).toThrow("A figure must be an object with a list of items.");
  for (const ruleset of ["hex", null, {}]) expect(() => call({}, ruleset)).toThrow(/such as RULESETS.hex/);
});

test.each([
  ["strength", { abilities: { strength: NaN } }],
  ["dexterity", { abilities: { dexterity: "12" } }],
  ["size", { size: "3" }],
  ["baseMa", { baseMa: "3" }],
  ["baseMovement", { baseMovement: "13" }],
  ["sprintSkill", { sprintSkill: Infinity }],
  ["carryMultiplier", { carryMultiplier: NaN }],
  ["modifiers.ma", { modifiers: { ma: "2" } }],
  ["modifiers.meters", { modifiers: { meters: "2" } }],
  ["adjDex", { modifiers: { dexterity: "2" } }],
])("%s that is no number is an error, never a figure", (name, system) => {
  expect(() => deriveFigure({ system })).toThrow(`${name} must be a number`);
});

test.each([
  thing("Rope", { mass: -1 }),
  thing("Rope", { mass: 1, quantity: -1 }),
  box("Rope", { mass: NaN }),
  box("Rope", { fixedMass: -1 }),
])("an unsound item is named: $system", (item) => {
  const figure = { items: [item] };
  expect(() => deriveFigure(figure)).toThrow(/Rope must be numbers of 0 or more/);
  expect(planRetrieval(figure, "Rope")).toMatchObject({ reason: "unsoundItem", details: { name: "Rope" } });
});

test("a retrieval from containers nested past the limit is refused", () => {
  const items = Array.from({ length: 10_000 }, (_, depth) =>
    box(`${depth}`, depth ? inside(`${depth - 1}`) : {}),
  );
  expect(planRetrieval({ items }, "9999", RULESETS.hex).reason).toBe("tooDeep");
});

test("odds need real dice and a real target", () => {
  for (const dice of [-1, 0.5, NaN, Infinity]) expect(() => chanceOf(dice, 10)).toThrow(/whole number/);
  expect(() => chanceOf(3, undefined)).toThrow(/target must be a number/);
});

test("a mass may be a number, and anything else is refused", () => {
  expect(parseMass(2.5)).toEqual({ ok: true, pounds: 2.5 });
  expect(parseMass(null).reason).toBe("notAMass");
});
