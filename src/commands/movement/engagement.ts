import { plainMessage } from "../../chat/card.ts";
import { SYSTEM_ID } from "../../id.ts";
import { nameFor } from "../../queries/actors.ts";
import { describeCharge, describeCostOf } from "../../queries/combat/labels.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { turnOfCombatant } from "../../queries/combat/turn.ts";
import { budgetOfActor } from "../../queries/movement/budget.ts";
import { engagedIn } from "../../queries/movement/freedom.ts";
import { offerDisengage } from "../../rules/movement/budget.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { actFor } from "../costs/act.ts";
import { pay } from "../costs/spend.ts";
import { recent } from "../costs/write-record.ts";

/** Spends an engaged figure's action on a step of one cell, which its owner then makes with the token. */
export function disengage(actor: Actor.Implementation): Promise<Outcome> {
  return actFor(actor, "disengage", async (acting) => {
    const budget = budgetOfActor(acting.actor);
    const { combatTurn: turn, engagers } = budget;
    if (!turn || engagers.length === 0) return refuse("notEngaged", { name: nameFor(acting.user, actor) });
    const offer = offerDisengage(budget);
    if (!offer.ok) return offer;
    const terms = describeCostOf([offer.charge], turn.rules);
    return pay(turn, offer.charge, plainMessage(actor, { title: describeCharge(offer.charge), terms }));
  });
}

/** Stores who is engaged as a round begins. It cannot be worked out later, since no history keeps a token's facing. */
export async function noteEngaged(combat: Combat, round: number): Promise<void> {
  if (!combatRules(combat).engagement) return;
  const ids = (round > 1 ? combat.turns : [])
    .filter((combatant) => engagedIn(turnOfCombatant(combatant)).engagers.length > 0)
    .map(({ id }) => id ?? "");
  const stored = combat.flags[SYSTEM_ID]?.engagedAtStart ?? [];
  if (ids.length === 0 && stored.every((entry) => entry.round < round)) return;
  const earlier = recent(stored, round).filter((entry) => entry.round < round);
  await combat.update({ flags: { [SYSTEM_ID]: { engagedAtStart: [...earlier, { round, ids }] } } });
}
