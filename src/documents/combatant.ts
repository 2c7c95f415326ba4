import { isDown } from "../queries/combat/turn.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Combatant: typeof PackCombatant<Combatant.SubType>;
  }
}

export class PackCombatant<SubType extends Combatant.SubType = Combatant.SubType> extends Combatant<SubType> {
  /** Read from the hit points and never stored, so that it ends with any healing or undo. */
  override get isDefeated(): boolean {
    return super.isDefeated || (!!this.actor && isDown(this.actor));
  }
}
