import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveFigure, RULESETS } from "../../../src/rules/index.ts";
import { decideMovement, freshTurn } from "../../../src/rules/movement/budget.ts";
import { reachableCells } from "../../../src/rules/movement/reach.ts";
import { scaleOf } from "../../../src/rules/movement/scale.ts";

function situationOf(ruleset, scale, system, mass) {
  const items = [{ _id: "load", type: "gear", system: { mass, place: "back" } }];
  const derived = deriveFigure({ system, items }, ruleset);
  return {
    turn: freshTurn(derived, ruleset),
    mover: { ...derived, name: "Vala", sprintDie: 6, conscious: true },
    scale,
    ruleset,
  };
}

test("a scene's scale follows its grid, then the GM, then the ruleset's nearest", () => {
  const grids = [{ isHexagonal: true }, {}, { isGridless: true }];
  const scales = (ruleset, chosen?) => grids.map((grid) => scaleOf(grid, chosen, RULESETS[ruleset]));
  expect(scales("combined", "nonsense")).toEqual(["hexes", "spaces", "zones"]);
  expect(scales("combined", "zones")).toEqual(["zones", "zones", "zones"]);
  expect(scales("hex", "zones")).toEqual(["hexes", "hexes", "hexes"]);
  expect(scales("metric")).toEqual(["spaces", "spaces", "zones"]);
});

test("whatever is bought gains what was offered, and never passes the most that was shown", () => {
  const figure = fc.record({
    baseMa: fc.integer({ min: 0, max: 60 }).map((halves) => halves / 2),
    sprintSkill: fc.nat(3),
  });
  const purchases = fc.array(fc.constantFrom("move", "sprint"), { maxLength: 5 });
  const rulesets = fc.constantFrom(...Object.values(RULESETS));
  fc.assert(
    fc.property(
      rulesets,
      fc.nat(2),
      figure,
      fc.nat(120),
      fc.boolean(),
      purchases,
      (ruleset, pick, system, mass, moved, wanted) => {
        const situation = situationOf(ruleset, ruleset.scales[pick % ruleset.scales.length], system, mass);
        situation.turn.moved = moved;
        const { most } = decideMovement(situation);
        for (const purchase of wanted) {
          const { allowance, [purchase]: offer } = decideMovement(situation);
          expect(allowance).toBeLessThanOrEqual(most);
          if (!offer.ok) continue;
          const rolled = offer.dice && offer.dice.count * offer.dice.die;
          situation.turn.spends = [...situation.turn.spends, { ...offer.charge, rolled }];
          expect(decideMovement(situation).allowance).toBeCloseTo(allowance + offer.gain);
          expect(allowance + offer.gain).toBeLessThanOrEqual(most + 1e-9);
        }
      },
    ),
    { numRuns: 1000 },
  );
});

test("a table whose moves cost nothing still gets an answer", () => {
  const turn = { ...RULESETS.combined.turn, activities: [{ id: "move", cost: "free" }] };
  const { most, move } = decideMovement(situationOf({ ...RULESETS.combined, turn }, "hexes", {}, 0));
  expect([Number.isFinite(most), move.gain]).toEqual([true, 6]);
});

test("the search for reach goes around what is dear", () => {
  const directions = () =>
    [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ].map(([i, j]) => ({ i, j, alternates: false }));
  const costFrom = (from) => (step) => (from.i + step.i === 0 && from.j + step.j === 1 ? 9 : 1);
  const onRow = reachableCells({ i: 0, j: 0 }, 4, { range: [-9, -9, 9, 9], directions, costFrom }).filter(
    ({ i, j }) => i === 0 && j > 0,
  );
  expect(onRow.map(({ j }) => j)).toEqual([2]);
});
