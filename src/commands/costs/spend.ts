import { findActor } from "../../queries/actors.ts";
import { recordOf, type TurnRecord } from "../../queries/combat/turn-record.ts";
import { combatantsOf, type CombatantTurn, turnOfCombatant } from "../../queries/combat/turn.ts";
import { movesKeptBy } from "../../queries/movement/covered.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { type Charge, countOf } from "../../rules/costs/turn.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { actingFor } from "./turn-request.ts";
import { recent, writeRecord } from "./write-record.ts";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "packAndPace.spent": (actor: Actor.Implementation, charges: readonly Charge[]) => void;
    }
  }
}

export type Paid = Outcome<{ spendId: string }>;

/** The lists of a combatant's record that some charges change. */
export function withCharges(
  { combatant, round, cells }: CombatantTurn,
  charges: readonly Charge[],
  id: string,
): Partial<TurnRecord> {
  const spends = [
    ...recent(recordOf(combatant).spends, round),
    ...charges.map((charge) => ({ ...charge, id, round, cells })),
  ];
  return { ...movesKeptBy(combatant, charges), spends };
}

/**
 * Writes charges down without checking them. Call this only from a request handler, because the queue runs those one at
 * a time.
 */
export async function recordCharges(
  turn: CombatantTurn,
  charges: readonly Charge[],
  also: Partial<TurnRecord> = {},
  id: string = foundry.utils.randomID(),
): Promise<Paid> {
  if (!(await writeRecord(turn.combatant, { ...also, ...withCharges(turn, charges, id) })))
    return refuse("writeFailed");
  Hooks.callAll("packAndPace.spent", turn.actor, charges);
  return { ok: true, spendId: id };
}

export function strikeSpend(
  combatant: Combatant.Implementation,
  spendId: string,
  also: Partial<TurnRecord> = {},
): Promise<boolean> {
  return writeRecord(combatant, {
    ...also,
    spends: recordOf(combatant).spends.filter(({ id }) => id !== spendId),
  });
}

interface SpendRequest {
  uuid: string;
  combatantUuid: string | null;
  charge: Charge;
  round: number;
  /** How often the sender had seen this activity paid for, so that a repeated request is not paid twice. */
  seen: number;
}

const requestSpend = defineRequest<SpendRequest, { spendId: string }>("spend", {
  actors: ({ uuid }) => [uuid],
  async handle({ uuid, combatantUuid, charge, round, seen }, user) {
    const acting = actingFor(findActor(uuid), user);
    if (!acting.ok) return acting;
    const turn = turnOfCombatant(combatantsOf(acting.actor).find((each) => each.uuid === combatantUuid));
    if (turn?.round !== round) return refuse("turnOver");
    if (countOf(turn, charge.activity) > seen) return refuse("repeated");
    return checkCharges(turn, [charge]) ?? recordCharges(turn, [charge]);
  },
});

/** Pays a charge from a combatant's turn. Of two calls made on the same state of the turn, one is refused. */
export function pay(turn: CombatantTurn, charge: Charge): Promise<Paid> {
  const { actor, combatant, round } = turn;
  const seen = countOf(turn, charge.activity);
  return requestSpend({ uuid: actor.uuid, combatantUuid: combatant.uuid, charge, round, seen });
}
