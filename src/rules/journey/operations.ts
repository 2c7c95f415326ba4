import { NEEDS } from "../figure/figure.ts";
import type { Operation, PlanContext } from "../inventory/operations.ts";
import { takeSupply } from "../inventory/supplies.ts";
import { isLit } from "../light/burning.ts";
import type { Journey } from "./days.ts";

/** What a journey does to its members' gear, summed up for modules. `context` has fresh drafts of them, and is used up. */
export function operationsOfJourney(context: PlanContext, { members }: Journey): Operation[] {
  return [...context.drafts.values()].flatMap((draft, member): Operation[] => {
    const holder = draft.holder.key;
    const hasLight = [...draft.entries.values()].some(({ item }) => isLit(item));
    const uses = NEEDS.flatMap(
      (supply) => takeSupply(context, draft, supply, members[member]?.used[supply] ?? 0).taken,
    );
    return [
      ...uses.map(({ itemId, days }): Operation => ({ kind: "use", holder, itemId, quantity: days })),
      ...(hasLight ? [{ kind: "burn", holder } as const] : []),
    ];
  });
}
