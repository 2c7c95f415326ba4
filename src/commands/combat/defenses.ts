import { report } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { recordOf } from "../../queries/combat/turn-record.ts";
import { combatantsOf } from "../../queries/combat/turn.ts";
import { isDefense } from "../../rules/combat/attack.ts";
import type { Spend } from "../../rules/costs/turn.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { actingFor } from "../costs/turn-request.ts";
import { writeRecord } from "../costs/write-record.ts";

const isOpenDefense = ({ activity, final }: Spend): boolean => isDefense(activity) && !final;

const requestKeeping = defineRequest<{ uuid: string }>("keepDefenses", {
  actors: ({ uuid }) => [uuid],
  async handle({ uuid }, user) {
    const acting = actingFor(findActor(uuid), user);
    if (!acting.ok) return acting;
    for (const combatant of combatantsOf(acting.actor)) {
      const stored = recordOf(combatant).spends;
      if (!combatRules(combatant.parent).dodgeAndParry || !stored.some(isOpenDefense)) continue;
      const spends = stored.map((spend) => (isOpenDefense(spend) ? { ...spend, final: true } : spend));
      if (!(await writeRecord(combatant, { spends }))) return refuse("writeFailed");
    }
    return { ok: true };
  },
});

/** Once dice have been rolled against a figure, its owner cannot take back its dodge or parry and spend that again. */
export async function keepDefenses({ uuid }: Actor.Implementation): Promise<Outcome> {
  return report(await requestKeeping({ uuid }));
}
