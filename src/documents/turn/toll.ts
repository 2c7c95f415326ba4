import type { Operation, Plan } from "../../rules/inventory/operations.ts";
import type { Outcome } from "../../rules/refusal.ts";

/** What an inventory change costs in combat. */
export interface Toll {
  /** The cost in words, for the what-if. */
  description: string;
  /** Called on the writer once the change is made. */
  pay: () => Promise<unknown>;
  /** Called on the writer when the change is undone. */
  refund: () => Promise<unknown>;
}

/** The cost of a plan to those in a fight, or why they cannot afford it. Null where nothing is charged. */
export function tollFor(
  _plan: Plan,
  _operations: readonly Operation[],
  _user: User.Implementation,
): Outcome<{ toll: Toll | null }> {
  return { ok: true, toll: null };
}
