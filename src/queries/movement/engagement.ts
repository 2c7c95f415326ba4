import { SYSTEM_ID } from "../../id.ts";
import { turnOfCombatant } from "../combat/turn.ts";
import { combatantOf } from "./budget.ts";
import { engagedIn } from "./freedom.ts";

export interface Engagement {
  /** The foes that engage it. None of them is hidden. */
  by: TokenDocument.Implementation[];
  /** Whether it was not yet engaged when this round began. In a combat's first round that holds for all. */
  isNew: boolean;
}

/** Null for a token that nobody engages, and outside a combat with that stage. It works on any scene. */
export function engagementOf(token: TokenDocument.Implementation): Engagement | null {
  const combatant = combatantOf(token);
  const by = engagedIn(turnOfCombatant(combatant)).engagers.map((foe) => foe.token);
  const combat = combatant?.parent;
  if (!combat || by.length === 0) return null;
  const atStart = combat.flags[SYSTEM_ID]?.engagedAtStart?.find(({ round }) => round === combat.round);
  return { by, isNew: !atStart?.ids.includes(combatant.id ?? "") };
}
