import { type Defense, DEFENSES, defensesIn } from "../../rules/combat/attack.ts";
import { combatRules } from "./rules.ts";
import { recordOf } from "./turn-record.ts";
import { combatantsOf, turnOf } from "./turn.ts";

/** Whether a figure is dodging or parrying now, under rules by which that matters. */
export function defensesOf(actor: Actor.Implementation, sceneId?: string | null): Defense[] {
  // Every token's icons ask this, and working out a turn measures its movement, so look at the spends first.
  const hasSpent = combatantsOf(actor).some((combatant) =>
    recordOf(combatant).spends.some(({ activity }) => DEFENSES.some((defense) => defense === activity)),
  );
  const turn = hasSpent ? turnOf(actor, sceneId) : null;
  return turn && combatRules(turn.combatant.parent).dodgeAndParry ? defensesIn(turn) : [];
}
