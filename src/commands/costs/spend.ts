import type { Message } from "../../chat/post.ts";
import type { Acting } from "../../queries/acting.ts";
import type { TurnRecord } from "../../queries/combat/turn-record.ts";
import { combatantsOf, type CombatantTurn, turnOfCombatant } from "../../queries/combat/turn.ts";
import { movesKeptBy } from "../../queries/movement/covered.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { type Charge, countOf } from "../../rules/costs/turn.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { alsoWriting, type Planned } from "../../writer/carry-out.ts";
import { type Act, posting } from "../../writer/write.ts";
import { defineFigureRequest } from "./turn-request.ts";
import { recent, recording } from "./write-record.ts";

/** `spendId` is there if anything was paid. */
export type Paid = Outcome<{ spendId?: string }>;

/** The lists of a combatant's record that some charges change. */
export function withCharges(
  { combatant, round, cells, seen }: CombatantTurn,
  charges: readonly Charge[],
  id: string,
): Partial<TurnRecord> {
  const spends = [
    ...recent(seen.recordOf(combatant).spends, round),
    ...charges.map((charge) => ({ ...charge, id, round, cells })),
  ];
  return { ...movesKeptBy(combatant, charges), spends };
}

/** The part of an act that writes charges down. It does not check them. */
export function charging(
  turn: CombatantTurn,
  charges: readonly Charge[],
  also: Partial<TurnRecord> = {},
  id: string = foundry.utils.randomID(),
): Act {
  return [
    recording(turn.combatant, { ...also, ...withCharges(turn, charges, id) }),
    () => void Hooks.callAll("packAndPace.spent", turn.actor, charges),
  ];
}

/** An act that does nothing but pay, unless the turn cannot afford it. */
export function planCharges(
  turn: CombatantTurn,
  charges: readonly Charge[],
  also?: Partial<TurnRecord>,
): Planned<{ spendId: string }> {
  const spendId = foundry.utils.randomID();
  return checkCharges(turn, charges) ?? { ok: true, spendId, act: charging(turn, charges, also, spendId) };
}

interface SpendRequest<Payload> {
  /** Null where nothing is charged. `seen` is how often the sender had seen this activity paid for. */
  cost: { combatantUuid: string | null; round: number; seen: number; charge: Charge } | null;
  card?: Message;
  payload: Payload;
}

/** What is paid for, and by which turn. Outside combat there is none. */
export interface Spending {
  actor: Actor.Implementation;
  turn: CombatantTurn | null;
  charge: Charge;
  card?: Message;
}

/**
 * Defines an act that pays one charge, posts a card and does what `planRest` gives. Of two calls that are made on the
 * same state of the turn, one is refused. `others` are the actors that it writes to besides the figure.
 */
export function defineSpending<Payload = void>(
  name: string,
  planRest: (acting: Acting, payload: Payload) => Planned | Promise<Planned>,
  others: (payload: Payload) => readonly string[] = () => [],
): (spending: Spending, payload: Payload) => Promise<Paid> {
  function planCost({ actor }: Acting, cost: SpendRequest<Payload>["cost"]): Planned<{ spendId?: string }> {
    if (!cost) return { ok: true };
    const turn = turnOfCombatant(combatantsOf(actor).find(({ uuid }) => uuid === cost.combatantUuid));
    if (turn?.round !== cost.round) return refuse("turnOver");
    return countOf(turn, cost.charge.activity) > cost.seen
      ? refuse("repeated")
      : planCharges(turn, [cost.charge]);
  }
  const request = defineFigureRequest(
    name,
    async (acting, { cost, card, payload }: SpendRequest<Payload>) => {
      const rest = await planRest(acting, payload);
      return rest.ok
        ? alsoWriting(planCost(acting, cost), rest.act, card && [posting(card, acting.user)])
        : rest;
    },
    ({ payload }) => others(payload),
  );
  return ({ actor, turn, charge, card }, payload) => {
    const cost = turn && {
      combatantUuid: turn.combatant.uuid,
      round: turn.round,
      seen: countOf(turn, charge.activity),
      charge,
    };
    return request(actor, { cost, card, payload });
  };
}

const requestSpend = defineSpending("spend", () => ({ ok: true }));

/** Pays a charge from a combatant's turn, and posts the card of what it bought. */
export function pay(turn: CombatantTurn, charge: Charge, card?: Message): Promise<Paid> {
  return requestSpend({ actor: turn.actor, turn, charge, card });
}
