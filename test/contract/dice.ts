import { type Checks, same } from "./check.ts";

export const DICE: Checks = {
  async "A formula's names can be filled in by path, and one without dice is summed at once"() {
    const filled = Roll.replaceFormulaData(
      "10 + @target.size + @gone",
      { target: { size: -2 } },
      { missing: "0" },
    );
    same(filled, "10 + -2 + 0", "the formula");
    same(new Roll(`max(1, ${filled})`).evaluateSync().total, 8, "its total");
  },

  async "A roll lists the dice that are inside brackets and functions"() {
    const { dice, total } = await new Roll("max(0, (3d6)) + 1").evaluate();
    same(
      dice.map((die) => die.total),
      [total - 1],
      "the totals of its dice",
    );
  },

  async "A combatant's initiative is rolled by the formula that it gives"(stage) {
    const { combatant } = await stage.fighter();
    combatant._getInitiativeFormula = () => "41 + 1";
    same((await combatant.getInitiativeRoll().evaluate()).total, 42, "the initiative");
  },
};
