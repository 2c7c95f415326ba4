import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RULESETS } from "../../../src/rules/index.ts";
import { checkCharges, checkRetrievalRoll, checkStep, optionsLeft } from "../../../src/rules/costs/afford.ts";
import { budgetOf, chargeFor, leftOf, spentOf } from "../../../src/rules/costs/turn.ts";
import { roundOfTurn } from "../../../src/rules/costs/turn.ts";

function turnOf(ruleset, spent: string[] = [], more = {}) {
  const rules = RULESETS[ruleset].turn;
  const spends = spent.map((activity) => chargeFor(activity, rules));
  return {
    rules,
    spends,
    state: "unencumbered",
    ma: 10,
    moved: false,
    cells: 0,
    active: true,
    conscious: true,
    halfDrawn: null,
    ...more,
  };
}

const tries = (turn, activity, more = {}) =>
  checkCharges(turn, [{ ...chargeFor(activity, turn.rules), ...more }])?.reason ?? "ok";

describe("thirds", () => {
  test("an unencumbered figure has an action and a partial, and any other an action", () => {
    expect(tries(turnOf("combined", ["attack"]), "dodge")).toBe("ok");
    expect(tries(turnOf("combined", ["attack"], { state: "encumbered" }), "dodge")).toBe("tooFewThirds");
    expect(tries(turnOf("combined", ["dodge", "door"]), "attack")).toBe("tooFewThirds");
  });

  test("what is left follows the present state, and is never below 0", () => {
    expect(leftOf(turnOf("combined", ["attack"]))).toBe(1);
    expect(leftOf(turnOf("combined", ["attack", "parry"], { state: "encumbered" }))).toBe(0);
  });

  test("the first step costs a third, unless a Sprint takes its place", () => {
    const walked = turnOf("combined", [], { state: "encumbered", moved: true });
    expect([
      leftOf(walked),
      tries(walked, "sprint"),
      tries(walked, "sprint", { replacesMove: true }),
    ]).toEqual([2, "tooFewThirds", "ok"]);
    expect(checkStep(turnOf("combined", ["attack"], { state: "encumbered" })).reason).toBe("tooFewThirds");
  });

  test("off its turn a figure can parry, dodge and do what is free", () => {
    const waiting = turnOf("combined", [], { active: false });
    expect(["parry", "dodge", "savingThrow", "door"].map((each) => tries(waiting, each))).toEqual([
      "ok",
      "ok",
      "ok",
      "offTurn",
    ]);
    expect(checkRetrievalRoll(waiting).reason).toBe("offTurn");
  });

  test("an unconscious figure can do nothing, not even what is free", () => {
    const out = turnOf("combined", [], { conscious: false });
    expect([tries(out, "useShield"), checkStep(out).reason, checkRetrievalRoll(out).reason]).toEqual(
      Array(3).fill("unconscious"),
    );
  });

  test("with an item half drawn, only standard moves and what is free are allowed", () => {
    const busy = turnOf("combined", [], { halfDrawn: "Dagger" });
    expect(["move", "useShield", "finish", "sprint", "parry"].map((each) => tries(busy, each))).toEqual([
      "ok",
      "ok",
      "ok",
      "halfDrawn",
      "halfDrawn",
    ]);
  });
});

describe("move and act", () => {
  test("a partial costs the action, and the move costs none of it", () => {
    expect(tries(turnOf("metric", [], { moved: true, cells: 30 }), "attack")).toBe("ok");
    expect(tries(turnOf("metric", ["door"]), "attack")).toBe("actionSpent");
    expect(tries(turnOf("metric"), "move")).toBe("oneMove");
    expect(checkStep(turnOf("metric", ["attack"]))).toBeNull();
  });

  test("a Sprint costs the action, and the hex rules have none", () => {
    expect(tries(turnOf("metric", ["sprint"]), "attack")).toBe("actionSpent");
    expect(tries(turnOf("hex"), "sprint")).toBe("noSprint");
  });

  test.each([
    [1, ["shoot", "ready", "attack"]],
    [2, ["ready", "attack"]],
    [5, ["attack"]],
    [6, []],
  ])("after %i hexes at MA 11 the options are %j", (cells, options) => {
    const turn = turnOf("hex", [], { moved: true, cells, ma: 11 });
    expect(optionsLeft(turn)).toEqual(options);
    expect(["cast", "drawWeapon", "dodge"].filter((each) => tries(turn, each) === "ok")).toHaveLength(
      options.length,
    );
    expect(checkRetrievalRoll(turn)).toBeNull();
  });

  test("on hexes acting ends movement, and what is free does not", () => {
    expect(checkStep(turnOf("hex", ["attack"])).reason).toBe("actedAlready");
    expect(checkStep(turnOf("hex", ["useShield"]))).toBeNull();
  });
});

test("a turn lasts from its start until the figure's next", () => {
  expect([0, 1, 2].map((place) => roundOfTurn(1, 1, place))).toEqual([1, 1, 0]);
});

test("no run of allowed steps and activities spends more than a turn", () => {
  const deeds = fc.array(fc.constantFrom("step", ...RULESETS.combined.turn.activities.map(({ id }) => id)));
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(RULESETS)),
      fc.constantFrom("unencumbered", "encumbered"),
      deeds,
      (ruleset, state, wishes) => {
        const turn = turnOf(ruleset, [], { state });
        for (const wish of wishes) {
          if (wish === "step") turn.moved ||= !checkStep(turn);
          else if (tries(turn, wish) === "ok") turn.spends.push(chargeFor(wish, turn.rules));
        }
        expect(spentOf(turn)).toBeLessThanOrEqual(budgetOf(turn));
      },
    ),
  );
});
