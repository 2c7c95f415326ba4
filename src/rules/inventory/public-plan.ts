import { itemsOf } from "../figure/figure.ts";
import type { Outcome } from "../refusal.ts";
import { RULESETS } from "../ruleset/rulesets.ts";
import { checkOperations } from "./kinds.ts";
import type { Operation, Plan } from "./operations.ts";
import { type PlanInput, planInventory as planChecked } from "./plan.ts";

/**
 * `planInventory` for programs outside a world. It checks the operations first, takes the Combined ruleset unless given
 * another, and numbers the stacks that it makes `new-1`, `new-2` and so on.
 */
export function planInventory(
  { holders, ruleset = RULESETS.combined, newId, now }: Pick<PlanInput, "holders"> & Partial<PlanInput>,
  operations: readonly Operation[],
): Outcome<{ plan: Plan }> {
  const taken = new Set(holders.flatMap(({ figure }) => itemsOf(figure, ruleset).map(({ _id }) => _id)));
  let count = 0;
  const nextFree = (): string => {
    while (taken.has(`new-${++count}`));
    return `new-${count}`;
  };
  return (
    checkOperations(operations) ??
    planChecked({ holders, ruleset, newId: newId ?? nextFree, now }, operations)
  );
}
