import type { ItemSystem } from "../../rules/figure/item.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";

/** Why an item cannot hold its uses or rounds. Foundry may pass only some fields, so one that is left out says nothing. */
export function checkAmounts({ uses, loaded, magazine }: Partial<ItemSystem>): Refusal | null {
  if (uses && Number(uses.value) > Number(uses.max))
    return refuse("tooManyUses", { value: uses.value, max: uses.max });
  const isOverfull =
    loaded && magazine !== undefined && Number(loaded.quantity) > (magazine ? Number(magazine.max) : 0);
  return isOverfull ? refuse("tooManyRounds", { count: loaded.quantity }) : null;
}
