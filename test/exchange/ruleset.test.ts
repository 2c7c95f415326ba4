import fc from "fast-check";
import { expect, it } from "vitest";
import { parseRuleset } from "../../src/exchange/index.ts";
import { deriveFigure, RULESETS } from "../../src/rules/index.ts";

function changed(path, value, base = RULESETS.combined) {
  const ruleset = structuredClone(base);
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((part, key) => part[key], ruleset)[last] = value;
  return ruleset;
}

const pathsOf = (value, path = []) =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [
        [...path, key].join("."),
        ...pathsOf(inner, [...path, key]),
      ])
    : [];

it.each(Object.entries(RULESETS))("takes %s back from JSON", (_, ruleset) => {
  expect(parseRuleset(JSON.stringify(ruleset))).toEqual({ ok: true, ruleset });
});

it.each([
  ["load.bands.1.fraction", 2, "ruleNumber"],
  ["ma.divisor", 0, "ruleNumber"],
  ["metric.metersPerSpace", "2", "ruleNumber"],
  ["retrieval.rows.belt.dice", 2.5, "ruleWhole"],
  ["turn.kind", "phases", "ruleChoice"],
  ["scales", [], "ruleList"],
  ["scales.1", "hexes", "ruleTwin"],
  ["load.bands.1.upTo", 0.5, "ruleBandOrder"],
  ["load.bands.2.state", "unencumbered", "ruleStateOrder"],
  ["load.basiss", "strength", "ruleUnknown"],
  ["turn.activities.0.id", "a.b", "ruleId"],
  ["turn.activities.0.name", "", "ruleName"],
])("names the field %s when it is %j", (field, value, reason) => {
  expect(parseRuleset(changed(field, value))).toMatchObject({ ok: false, reason, details: { field } });
});

it("wants every field, and a name for a table's own activity", () => {
  expect(parseRuleset(JSON.stringify(changed("ma.base", undefined)))).toMatchObject({
    reason: "ruleMissing",
    details: { field: "ma.base" },
  });
  expect(parseRuleset(changed("turn.activities.0.id", "juggle"))).toMatchObject({
    details: { field: "turn.activities.0.name" },
  });
});

it("refuses what is no ruleset at all", () => {
  expect([null, 7, "{", "7"].map((input) => parseRuleset(input).reason)).toEqual([
    "notARuleset",
    "notARuleset",
    "notJson",
    "notARuleset",
  ]);
});

it("lets through only rulesets under which every figure is a finite number", () => {
  const values = fc.oneof(
    fc.constantFrom(0, -1, 0.1, 1, 100, 1000, NaN, Infinity, null, undefined, "", [], {}),
    fc.jsonValue(),
  );
  const figure = { system: { baseMovement: 13 }, items: [{ _id: "a", type: "gear", system: { mass: 45 } }] };
  fc.assert(
    fc.property(
      fc.constantFrom(...pathsOf(RULESETS.hex).filter((path) => !path.includes("activities."))),
      values,
      (path, value) => {
        const outcome = parseRuleset(changed(path, value, RULESETS.hex));
        if (outcome.ok)
          expect(
            JSON.stringify(deriveFigure(figure, outcome.ruleset), (_, each) =>
              each === null ? "none" : each,
            ),
          ).not.toContain("null");
        else expect(outcome.details.field.split(".")[0]).toBe(path.split(".")[0]);
      },
    ),
    { numRuns: 2000 },
  );
});
