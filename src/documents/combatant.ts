import { isDefeated } from "../queries/defeat.ts";
import { activeFormulas, formulasUnder } from "../data/formulas.ts";
import { withFallback } from "../fallback.ts";
import { combatRules } from "../queries/combat/rules.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Combatant: typeof PackCombatant<Combatant.SubType>;
  }
}

export class PackCombatant<SubType extends Combatant.SubType = Combatant.SubType> extends Combatant<SubType> {
  /** A combat that keeps the rules that it began with keeps their initiative too. */
  protected override _getInitiativeFormula(): string {
    const kept = (): string | null => {
      const { initiative } = formulasUnder(combatRules(this.parent));
      return initiative === activeFormulas().initiative ? null : initiative;
    };
    return withFallback("Combatant#_getInitiativeFormula", kept, () => null) ?? super._getInitiativeFormula();
  }

  /** Read from the hit points and never stored, so that it ends with any healing or undo. */
  override get isDefeated(): boolean {
    const hasFallen = (): boolean => !!this.actor && isDefeated(this.actor);
    return super.isDefeated || withFallback("Combatant#isDefeated", hasFallen, () => false);
  }
}
