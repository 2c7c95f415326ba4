import type { Inventory } from "../inventory/inventory.ts";
import type { OperationOf } from "../inventory/operations.ts";
import type { TurnRules } from "../ruleset/types.ts";
import type { Charged } from "./gear.ts";
import { type Charge, chargeFor } from "./turn.ts";

export function lightingCharge(rules: TurnRules): Charge {
  return chargeFor("lightTorch", rules, "action");
}

/** Putting a light out is free, but is a charge all the same, so that an unconscious figure cannot do it. */
export function chargesForLight(
  { entries, ruleset }: Inventory,
  { kind, itemId }: OperationOf<"light" | "extinguish">,
): Charged {
  const charge: Charge =
    kind === "light"
      ? lightingCharge(ruleset.turn)
      : { activity: "extinguish", cost: "free", name: entries.get(itemId)?.item.name };
  return { ok: true, charges: [charge] };
}
