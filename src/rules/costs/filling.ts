import type { Draft } from "../inventory/draft.ts";
import { isAmmunition } from "../inventory/hands.ts";
import { type Entry, type Inventory, locationOf, named } from "../inventory/inventory.ts";
import { loadActivityOf } from "../inventory/magazines.ts";
import type { OperationOf } from "../inventory/operations.ts";
import { refuse } from "../refusal.ts";
import { isAtHand } from "../retrieval/route.ts";
import type { Charged } from "./gear.ts";
import { chargeFor } from "./turn.ts";

/** A thing that must first be retrieved. The planner has already checked the reach to what lies on the ground. */
function isPackedAway(entry: Entry): boolean {
  return !isAtHand(entry) && locationOf(entry).place !== "ground";
}

/** Loading and unloading cost the same, and take the weapon in hand. `after` tells which rounds were drawn on. */
export function chargesForLoading(
  before: Inventory,
  after: Draft,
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
  return {
    ok: true,
    charges: [kind === "reload" ? charge : { activity: "unload", cost: charge.cost, ...named(weapon) }],
  };
}

export function chargesForRefilling(
  before: Inventory,
  { holder, itemId, from, sourceId }: OperationOf<"refill">,
): Charged {
  const vessel = before.entries.get(itemId);
  if (!vessel) return refuse("itemMissing");
  const source = (from ?? holder) === holder ? before.entries.get(sourceId ?? "") : undefined;
  const packed = [vessel, source].find((entry) => entry && isPackedAway(entry));
  if (packed) return refuse("packedAway", named(packed));
  const { cost } = chargeFor("refill", before.ruleset.turn, "action");
  return { ok: true, charges: [{ activity: "refill", cost, ...named(vessel) }] };
}
