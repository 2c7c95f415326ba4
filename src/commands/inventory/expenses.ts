import { SYSTEM_ID } from "../../id.ts";
import { findActor } from "../../queries/actors.ts";
import { treasureOf } from "../../queries/growth.ts";
import { isShop } from "../../queries/template-actors.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { updating, type Write } from "../../writer/write.ts";

/**
 * A trade neither makes treasure nor loses any, so loot gives the same experience whether it is sold before the award or
 * after. What each customer is poorer by comes off its starting worth, which a player can write with no GM connected.
 */
export function writingOffTrades(plan: Plan): Write[] {
  const holders = plan.receipts.length > 0 ? [...plan.drafts.keys()] : [];
  return holders.flatMap((uuid) => {
    const actor = findActor(uuid);
    if (!actor || isShop(actor)) return [];
    const { worth, start } = treasureOf(actor);
    const loss = Number((worth - treasureOf(actor, plan).worth).toFixed(9));
    return loss === 0 ? [] : updating(actor, { flags: { [SYSTEM_ID]: { startingWorth: start - loss } } });
  });
}
