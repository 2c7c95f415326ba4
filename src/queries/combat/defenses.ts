import { type Defense, defensesIn, isDefense } from "../../rules/combat/attack.ts";
import { combatRules } from "./rules.ts";
import { recordOf } from "./turn-record.ts";
import { combatantsOf, turnOf } from "./turn.ts";

/** Whether a combatant has dodged or parried in any round that its record keeps. */
export function hasDefended(combatant: Combatant.Implementation): boolean {
  return recordOf(combatant).spends.some(({ activity }) => isDefense(activity));
}

/** Whether a figure is dodging or parrying now, under rules by which that matters. */
export function defensesOf(actor: Actor.Implementation, sceneId?: string | null): Defense[] {
  // Every token's icons ask this, and working out a turn measures its movement, so look at the spends first.
  const turn = combatantsOf(actor).some(hasDefended) ? turnOf(actor, sceneId) : null;
  return turn && combatRules(turn.combatant.parent).dodgeAndParry ? defensesIn(turn) : [];
}
