import { activeFormulas, formulasUnder } from "../data/formulas.ts";
import { orElse, orSkip } from "../fallback.ts";
import { combatRules } from "../queries/combat/rules.ts";
import { isDefeated } from "../queries/defeat.ts";

export class PackCombatant<SubType extends Combatant.SubType = Combatant.SubType> extends Combatant<SubType> {
  /** A hidden token hides its row. That is never stored, so revealing it shows the row unless the GM hid that too. */
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    orSkip("Combatant#prepareDerivedData", () => (this.hidden = this._source.hidden || !!this.token?.hidden));
  }

  /** Foundry would store that the token is hidden, and the row would then outlast that. */
  protected override _preCreate(...args: Parameters<Combatant["_preCreate"]>): Promise<boolean | void> {
    orSkip("Combatant#_preCreate", () => this.token?.hidden && this.updateSource({ hidden: false }));
    return super._preCreate(...args);
  }

  /** A combat that keeps the rules that it began with keeps their initiative too. */
  protected override _getInitiativeFormula(): string {
    const kept = (): string | null => {
      const { initiative } = formulasUnder(combatRules(this.parent));
      return initiative === activeFormulas().initiative ? null : initiative;
    };
    return orElse("Combatant#_getInitiativeFormula", kept, null) ?? super._getInitiativeFormula();
  }

  /** Read from the hit points and never stored, so that it ends with any healing or undo. */
  override get isDefeated(): boolean {
    const hasFallen = (): boolean => !!this.actor && isDefeated(this.actor);
    return super.isDefeated || orElse("Combatant#isDefeated", hasFallen, false);
  }
}
