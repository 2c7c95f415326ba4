import { carryLimit, loadAllowance } from "../figure/load.ts";
import { planBurn, planExtinguish, planLight, planSetTimeLeft, putOutSmothered } from "../light/plan.ts";
import { LIMITS } from "../limits.ts";
import { exceeds } from "../measure/ticks.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { planTrade } from "../trade/plan.ts";
import { planAdd } from "./add.ts";
import { planPay, planShareCoins } from "./coins.ts";
import { Draft, type Holder } from "./draft.ts";
import { findFault, findMisfit } from "./faults.ts";
import { planGiveBack } from "./give-back.ts";
import { Inventory } from "./inventory.ts";
import { planReload, planShoot, planUnload } from "./magazines.ts";
import { planMove } from "./move.ts";
import { holdersIn, type Operation, type Plan, type PlanContext } from "./operations.ts";
import { planRefill } from "./refill.ts";
import { planDelete } from "./remove.ts";
import { planMerge, planSplit } from "./stacks.ts";
import { planSetQuantity, planSetState } from "./state.ts";
import { planUse } from "./uses.ts";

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
  for (const draft of drafts.values()) draft.mount = drafts.get(draft.holder.mountKey ?? "");
  return { drafts, moves: [], notices: [], receipts: [], newId, now };
}

/** For edits that are checked by their result: why the draft, as it now is, cannot stand. */
export function checkDraft(draft: Draft): Refusal | null {
  const before = new Inventory(draft.figure, draft.ruleset);
  return findFault(before, draft) ?? findMisfit(before, draft);
}

function checked(draft: Draft, outcome: Outcome): Outcome {
  return (outcome.ok && checkDraft(draft)) || outcome;
}

function planOperation(context: PlanContext, operation: Operation): Outcome {
  const draft = context.drafts.get(operation.holder);
  if (!draft || !holdersIn(operation).every((key) => context.drafts.has(key))) return refuse("actorMissing");
  switch (operation.kind) {
    case "move":
      return planMove(context, draft, operation);
    case "add":
      return planAdd(context, draft, operation);
    case "split":
      return planSplit(context, draft, operation);
    case "merge":
      return planMerge(draft, operation);
    case "use":
      return planUse(context, draft, operation);
    case "refill":
      return checked(draft, planRefill(context, draft, operation));
    case "reload":
      return checked(draft, planReload(context, draft, operation));
    case "unload":
      return planUnload(context, draft, operation);
    case "shoot":
      return planShoot(context, draft, operation);
    case "setQuantity":
      return checked(draft, planSetQuantity(draft, operation));
    case "setState":
      return planSetState(draft, operation);
    case "delete":
      return planDelete(draft, operation);
    case "light":
      return planLight(context, draft, operation);
    case "extinguish":
      return planExtinguish(context, draft, operation);
    case "setTimeLeft":
      return planSetTimeLeft(context, draft, operation);
    case "burn":
      return planBurn(context, draft);
    case "trade":
      return planTrade(context, draft, operation);
    case "pay":
      return planPay(context, draft, operation);
    case "giveBack":
      return planGiveBack(context, draft, operation);
    case "shareCoins":
      return planShareCoins(context, draft, operation);
    default:
      // An operation that has no planner above fails to compile here.
      operation satisfies never;
      return refuse("unknownRequest");
  }
}

function hasTooMany({ figure: { items = [] }, entries, naturals }: Draft): boolean {
  const count = entries.size + naturals.size + items.filter(({ type }) => type === "skill").length;
  return count > LIMITS.itemsPerActor && count > items.length;
}

/** Whether a figure has gained more than it can carry. Its riders are left out, since their loads may change too. */
function isOverloaded({ figure, ruleset, load, riderMass, isStash }: Draft): boolean {
  const limit = carryLimit(loadAllowance(figure, ruleset.load), ruleset.load);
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
  const mayOverload = operations.some(
    (each) =>
      ["giveBack", "refill", "reload", "trade"].includes(each.kind) ||
      (each.kind === "move" && each.exchange),
  );
  const overloaded = mayOverload && [...context.drafts.values()].find(isOverloaded);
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
  return refuse(outcome.reason, {
    ...outcome.details,
    fits: moves.reduce((sum, move) => sum + move.quantity, 0),
  });
}
