import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRuleset } from "../../src/exchange/ruleset.ts";
import { assign, evenScores, pointsLeft } from "../../src/rules/creation/scores.ts";
import { RULESETS } from "../../src/rules/ruleset/rulesets.ts";

test("assigning starts with every point spread evenly", () => {
  expect(evenScores(RULESETS.hex)).toEqual({ strength: 11, dexterity: 11, intelligence: 10 });
  expect(Object.values(evenScores(RULESETS.combined))).toEqual([11, 11, 11, 11, 11, 11]);
});

test("no run of steps passes a bound or spends more than the points", () => {
  const steps = fc.array(fc.tuple(fc.nat(5), fc.constantFrom(-1, 1)), { maxLength: 80 });
  fc.assert(
    fc.property(fc.nat(12), fc.nat(10), fc.nat(70), steps, (leastScore, span, points, taken) => {
      const creation = { ...RULESETS.combined.creation, leastScore, mostScore: leastScore + span, points };
      const ruleset = { ...RULESETS.combined, creation };
      let scores = evenScores(ruleset);
      expect(pointsLeft(scores, ruleset)).toBe(Math.max(0, points - 6 * span));
      for (const [index, step] of taken)
        scores = assign(scores, ruleset.abilities[index], step, ruleset) ?? scores;
      expect(pointsLeft(scores, ruleset)).toBeGreaterThanOrEqual(0);
      expect(
        Object.values(scores).filter((score) => score < leastScore || score > leastScore + span),
      ).toEqual([]);
    }),
  );
});

test("house rules that do not say how characters are made follow the game whose words they use", () => {
  const { creation, ...stored } = RULESETS.hex;
  expect(parseRuleset(stored).ruleset.creation).toEqual(creation);
  expect(parseRuleset({ ...stored, creation: { ...creation, mostScore: 7 } }).reason).toBe("ruleScoreOrder");
});
