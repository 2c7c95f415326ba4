import type { Draft } from "../inventory/draft.ts";
import { isAmmunition } from "../inventory/hands.ts";
import { type Entry, type Inventory, locationOf, named } from "../inventory/inventory.ts";
import { loadActivityOf } from "../inventory/magazines.ts";
import type { OperationOf } from "../inventory/operations.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { isAtHand } from "../retrieval/route.ts";
import type { TurnRules } from "../ruleset/types.ts";
import { type Charged, chargesForFastening, costing, together } from "./gear.ts";
import { type Charge, chargeFor } from "./turn.ts";

/** What the cost of an operation is worked out from. */
export interface Costing {
  /** The payer's inventory, before and after the whole plan. */
  before: Inventory;
  after: Draft;
  /** Refuses if the payer does not stand beside another holder. */
  checkBeside: (key: string) => Refusal | null;
}

/** A thing that must first be retrieved. The planner has already checked the reach to what lies on the ground. */
function isPackedAway(entry: Entry): boolean {
  return !isAtHand(entry) && locationOf(entry).place !== "ground";
}

/** Loading and unloading cost the same, and take the weapon in hand. `after` tells which rounds were drawn on. */
export function chargesForLoading(
  { before, after }: Costing,
  { kind, itemId }: OperationOf<"reload" | "unload">,
): Charged {
  const weapon = before.entries.get(itemId);
  const activity = weapon && loadActivityOf(weapon.item);
  if (!activity) return refuse("itemMissing");
  if (locationOf(weapon).place !== "hand") return refuse("loadInHand", named(weapon));
  const drawnOn =
    kind === "reload" ? [...after.edits.keys()].flatMap((id) => before.entries.get(id) ?? []) : [];
  const packed = drawnOn.find((entry) => isAmmunition(entry.item) && !isAtHand(entry));
  if (packed) return refuse("packedAway", named(packed));
  const charge = chargeFor(activity, before.ruleset.turn, activity === "loadGun" ? "action" : "partial");
  return costing(kind === "reload" ? charge : { activity: "unload", cost: charge.cost, ...named(weapon) });
}

export function chargesForRefilling(
  { before, checkBeside }: Costing,
  { holder, itemId, from, sourceId }: OperationOf<"refill">,
): Charged {
  const tooFar = checkBeside(from || holder);
  if (tooFar) return tooFar;
  const vessel = before.entries.get(itemId);
  if (!vessel) return refuse("itemMissing");
  const source = (from ?? holder) === holder ? before.entries.get(sourceId ?? "") : undefined;
  const packed = [vessel, source].find((entry) => entry && isPackedAway(entry));
  if (packed) return refuse("packedAway", named(packed));
  const { cost } = chargeFor("refill", before.ruleset.turn, "action");
  return costing({ activity: "refill", cost, ...named(vessel) });
}

export function lightingCharge(rules: TurnRules): Charge {
  return chargeFor("lightTorch", rules, "action");
}

export function chargesForLighting({ before }: Costing): Charged {
  return costing(lightingCharge(before.ruleset.turn));
}

/** It is free, but is a charge all the same, so that an unconscious figure cannot do it. */
export function chargesForExtinguishing({ before }: Costing, { itemId }: OperationOf<"extinguish">): Charged {
  return costing({ activity: "extinguish", cost: "free", name: before.entries.get(itemId)?.item.name });
}

export function chargesForState({ before }: Costing, { itemIds, state }: OperationOf<"setState">): Charged {
  const entries = itemIds.flatMap((id) => before.entries.get(id) ?? []);
  return together(entries.map((entry) => chargesForFastening(entry, state, before.ruleset.retrieval)));
}
