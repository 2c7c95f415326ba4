import { activeFormulas, formulasUnder } from "../data/formulas.ts";
import { combatRules } from "../queries/combat/rules.ts";
import { isDown } from "../queries/combat/turn.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Combatant: typeof PackCombatant<Combatant.SubType>;
  }
}

export class PackCombatant<SubType extends Combatant.SubType = Combatant.SubType> extends Combatant<SubType> {
  /** A combat that keeps the rules that it began with keeps their initiative too. */
  protected override _getInitiativeFormula(): string {
    const { initiative } = formulasUnder(combatRules(this.parent));
    return initiative === activeFormulas().initiative ? super._getInitiativeFormula() : initiative;
  }

  /** Read from the hit points and never stored, so that it ends with any healing or undo. */
  override get isDefeated(): boolean {
    return super.isDefeated || (!!this.actor && isDown(this.actor));
  }
}
