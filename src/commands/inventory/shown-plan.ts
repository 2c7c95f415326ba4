import { findActor, observes } from "../../queries/actors.ts";
import type { Draft } from "../../rules/inventory/draft.ts";
import type { Move, Notice, Operation } from "../../rules/inventory/operations.ts";
import type { Outcome } from "../../rules/refusal.ts";
import type { Payment } from "../costs/payment.ts";
import { type ChangeOptions, previewInventory } from "./change.ts";

/** A plan as a macro gets it. */
export interface ShownPlan {
  drafts: ReadonlyMap<string, Draft | Pick<Draft, "load">>;
  moves: Move[];
  notices: Notice[];
}

/**
 * For macros: what `changeInventory` would do now. A draft holds all that its holder has and would get, secrets included,
 * so a player gets only the loads of those that they observe, and not what travels in a container.
 */
export function previewForMacro(
  operations: readonly Operation[],
  options: ChangeOptions = {},
): Outcome<{ plan: ShownPlan; payment: Pick<Payment, "description"> | null }> {
  const planned = previewInventory(operations, options);
  if (!planned.ok) return planned;
  const { drafts, moves, notices } = planned.plan;
  const payment = planned.payment && { description: planned.payment.description };
  if (game.user.isGM) return { ...planned, payment };
  const loads = new Map<string, Pick<Draft, "load">>();
  for (const [key, { load }] of drafts) {
    const actor = findActor(key);
    if (actor && observes(actor)) loads.set(key, { load });
  }
  const plan = { drafts: loads, moves: moves.filter(({ carried }) => !carried), notices };
  return { ok: true, plan, payment };
}
