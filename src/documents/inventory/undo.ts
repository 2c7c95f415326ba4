import type { Plan } from "../../rules/inventory/operations.ts";
import { fingerprintOf, planUndo, type Reversal, reversalOf } from "../../rules/inventory/undo.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { findActor, owns } from "../find.ts";
import { defineRequest } from "../requests/requests.ts";
import { fighterOf } from "../turn/state.ts";
import type { Toll } from "../turn/toll.ts";
import { dataOf, withLikeness } from "./item-data.ts";
import { settingFor } from "./plan.ts";
import { areSettled, writePlan } from "./transfers.ts";

interface LastChange {
  userId: string | null;
  reversal: Reversal;
  toll: Toll | null;
  /** The state of the actors right after it. */
  state: string;
  /** The turn that each of them was in. */
  turns: (string | null)[];
}

/** By actor. It lives on the writer's client, where nobody can forge what is to be put back. */
const lastChanges = new Map<string, LastChange>();

/** Every item in outline, and in full those that an undo would delete. */
function stateOf({ holders }: Reversal): string {
  const states = holders.map(({ key, created }) => {
    const actor = findActor(key);
    return [actor && fingerprintOf(actor.figure), created.map((id) => actor?.items.get(id)?._source)];
  });
  return JSON.stringify(states);
}

/** Changes when the figure's next turn starts, and when it rolls dice. Null outside combat. */
function turnOf({ key }: { key: string }): string | null {
  const actor = findActor(key);
  const fighter = actor && fighterOf(actor);
  return (
    fighter && [fighter.combatant.id, fighter.round, fighter.spends.findLast(({ final }) => final)?.id].join()
  );
}

/** Call it before the plan is written, and the function that it returns after. */
export function prepareUndo(plan: Plan, user: User.Implementation, toll: Toll | null): () => void {
  const reversal = reversalOf(plan, (item) => withLikeness(dataOf(item)));
  const changed = reversal.holders.filter(({ before, created }) => before.length + created.length > 0);
  return () => {
    const last: LastChange = {
      userId: user.id,
      reversal,
      toll,
      state: stateOf(reversal),
      turns: reversal.holders.map(turnOf),
    };
    for (const { key } of changed) lastChanges.set(key, last);
  };
}

interface Undo {
  uuid: string;
  /** Undoes the last change only if this spend paid for it. */
  spendId?: string;
}

async function undoLast({ uuid, spendId }: Undo, user: User.Implementation): Promise<Outcome> {
  const last = lastChanges.get(uuid);
  if (!last) return refuse("nothingToUndo");
  if (spendId && spendId !== last.toll?.spendId) return refuse("changedSince");
  const keys = last.reversal.holders.map(({ key }) => key);
  const ownsAll = keys.map(findActor).every((actor) => actor && owns(user, actor));
  if (last.userId !== user.id && !ownsAll) return refuse("notYourChange");
  // A change that cost nothing counts too, or undoing it would be a way to fetch things for free.
  const isLate = last.reversal.holders.map(turnOf).some((turn, index) => turn && turn !== last.turns[index]);
  if (isLate && !user.isGM) return refuse("tooLateToUndo");
  if (!(await areSettled(keys))) return refuse("transferPending");
  if (stateOf(last.reversal) !== last.state) return refuse("changedSince");
  const planned = planUndo(settingFor(keys, null, user.isGM), last.reversal);
  if (!planned.ok) return planned;
  if (!(await writePlan(planned.plan))) return refuse("writeFailed");
  for (const key of keys) if (lastChanges.get(key) === last) lastChanges.delete(key);
  await last.toll?.refund();
  return { ok: true };
}

export const requestUndo: (payload: Undo) => Promise<Outcome> = defineRequest("undoInventory", {
  actors: ({ uuid }) => [uuid],
  handle: undoLast,
});
