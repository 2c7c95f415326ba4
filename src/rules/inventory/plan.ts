import { carryLimit, loadAllowance } from "../figure/load.ts";
import { putOutSmothered } from "../light/plan.ts";
import { LIMITS } from "../limits.ts";
import { exceeds } from "../measure/ticks.ts";
import { type Outcome, refuse } from "../refusal.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { Draft, type Holder } from "./draft.ts";
import { Inventory } from "./inventory.ts";
import { holdersIn, rulesFor } from "./kinds.ts";
import type { Operation, Plan, PlanContext } from "./operations.ts";

export interface PlanInput {
  holders: readonly Holder[];
  ruleset: Ruleset;
  /** Gives an id that no item has, for a copy of the stack named. */
  newId: (sourceId?: string) => string;
  /** The world time in seconds, by which lights burn. */
  now?: number;
}

export function openContext({ holders, ruleset, newId, now = 0 }: PlanInput): PlanContext {
  const drafts = new Map(holders.map((holder) => [holder.key, new Draft(holder, ruleset)]));
  for (const draft of drafts.values()) {
    const { mountKey, shares = mountKey === undefined ? {} : { [mountKey]: 1 } } = draft.holder;
    draft.mount = drafts.get(mountKey ?? "");
    for (const [key, fraction] of Object.entries(shares)) {
      const bearer = drafts.get(key);
      if (bearer) draft.bearers.set(bearer, fraction);
    }
  }
  return { drafts, moves: [], notices: [], receipts: [], newId, now };
}

function planOperation(context: PlanContext, operation: Operation): Outcome {
  const draft = context.drafts.get(operation.holder);
  if (!draft || !holdersIn(operation).every((key) => context.drafts.has(key))) return refuse("actorMissing");
  return rulesFor(operation).plan(context, draft, operation);
}

function hasTooMany({ figure: { items = [] }, entries, naturals }: Draft): boolean {
  const count = entries.size + naturals.size;
  return count > LIMITS.itemsPerActor && count > items.length;
}

/** Whether a figure has gained more than it can carry. Its riders are left out, since their loads may change too. */
function isOverloaded({ figure, affected, ruleset, load, riderMass, isStash }: Draft): boolean {
  const limit = carryLimit(loadAllowance(affected, ruleset.load), ruleset.load);
  const own = load - riderMass;
  return (
    !isStash &&
    exceeds(own, limit) &&
    exceeds(own, new Inventory(figure, ruleset).load - (figure.riderMass ?? 0))
  );
}

function planAll(input: PlanInput, operations: readonly Operation[]): Outcome<{ plan: Plan }> {
  const context = openContext(input);
  for (const operation of operations) {
    const outcome = planOperation(context, operation);
    if (!outcome.ok) return outcome;
  }
  for (const draft of context.drafts.values()) putOutSmothered(context, draft);
  if ([...context.drafts.values()].some(hasTooMany))
    return refuse("tooManyItems", { limit: LIMITS.itemsPerActor });
  const checksLoad = operations.some((operation) => {
    const { refusesOverload } = rulesFor(operation);
    return typeof refusesOverload === "function" ? refusesOverload(operation) : refusesOverload;
  });
  const overloaded = checksLoad && [...context.drafts.values()].find(isOverloaded);
  if (overloaded) return refuse("overloaded", { holder: overloaded.figure.name ?? "" });
  return { ok: true, plan: context };
}

/** The same operations, but content with moving what there is room for. */
export function asManyAsFit(operations: readonly Operation[]): Operation[] {
  return operations.map((each) =>
    each.kind === "move" || each.kind === "add" ? { ...each, asManyAsFit: true } : each,
  );
}

/**
 * The one planner behind every change to an inventory. The operations go ahead together or not at all.
 * A refusal for lack of room says in `details.fits` how many things could be moved.
 */
export function planInventory(input: PlanInput, operations: readonly Operation[]): Outcome<{ plan: Plan }> {
  const outcome = planAll(input, operations);
  if (outcome.ok || outcome.reason !== "overCapacity") return outcome;
  const partial = planAll(input, asManyAsFit(operations));
  const moves = partial.ok ? partial.plan.moves.filter((move) => !move.carried) : [];
  const fits = moves.reduce((sum, move) => sum + move.quantity, 0);
  return { ...outcome, details: { ...outcome.details, fits } };
}
