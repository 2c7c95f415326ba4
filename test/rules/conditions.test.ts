import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { budgetOf } from "../../src/rules/costs/turn.ts";
import { CONDITIONS } from "../../src/rules/figure/conditions.ts";
import { deriveFigure, RULESETS } from "../../src/rules/index.ts";
import { freshTurn } from "../../src/rules/movement/budget.ts";
import { ROOT } from "../../tools/paths.ts";

test.each(Object.keys(CONDITIONS))("%s has an icon", (id) => {
  expect(existsSync(join(ROOT, "icons", "status", `${id}.svg`))).toBe(true);
});

test("a figure is stunned once, whether by its conditions, by `stunned` or by both", () => {
  const ways = [{}, { conditions: ["stun"] }, { stunned: true }, { conditions: ["stun"], stunned: true }];
  expect(ways.map((figure) => deriveFigure(figure).adjDex)).toEqual([10, 8, 8, 8]);
});

test("a new row of the table is all that a condition needs to change a figure and its turn", () => {
  const changes = () => ({ dexterity: { penalty: -1, step: "stunned" }, maPenalty: 2, mostThirds: 1 });
  Object.assign(CONDITIONS, { webbed: { changes } });
  onTestFinished(() => {
    delete CONDITIONS.webbed;
  });
  const webbed = deriveFigure({ conditions: ["webbed", "stun"] });
  expect(webbed.adjDex).toBe(7);
  expect(webbed.movement).toEqual(deriveFigure({ system: { modifiers: { maPenalty: 2 } } }).movement);
  expect(webbed.movement.ma).toBeLessThan(deriveFigure({}).movement.ma);
  expect(budgetOf(freshTurn(webbed, RULESETS.combined, ["stun", "webbed", "a module's"]))).toBe(1);
});
