import { type Charge, chargeFor } from "../costs/turn.ts";
import { field, quantityOf } from "../figure/item.ts";
import type { Holder } from "../inventory/draft.ts";
import { Inventory, locationOf, named } from "../inventory/inventory.ts";
import type { Operation } from "../inventory/operations.ts";
import { roundsIn } from "../inventory/rounds.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { ammunitionKind, findShot, THROWN } from "../retrieval/missiles.ts";
import type { TurnRules } from "../ruleset/types.ts";

/** What an attack costs, and what it throws or uses up. */
export type WeaponUse = Outcome<{ charge: Charge; operations: Operation[]; shotName?: string }>;

/** `itemId` is null for fists. */
export function planWeaponUse(
  { key: holder, figure }: Holder,
  itemId: string | null,
  thrown: boolean,
  rules: TurnRules,
): WeaponUse {
  const charge = { ...chargeFor("attack", rules, "action"), final: true };
  if (itemId === null) return { ok: true, charge, operations: [] };
  const inventory = new Inventory(figure);
  const natural = inventory.naturals.get(itemId);
  if (natural) return thrown ? refuse("natural", named(natural)) : { ok: true, charge, operations: [] };
  const weapon = inventory.entries.get(itemId);
  if (weapon?.item.type !== "weapon") return refuse("notAWeapon");
  if (locationOf(weapon).place !== "hand" || quantityOf(weapon.item) === 0)
    return refuse("notInHand", named(weapon));
  if (thrown) {
    if (!field(weapon.item, "thrown")) return refuse("notThrown", named(weapon));
    const drop: Operation = {
      kind: "move",
      holder,
      itemIds: [itemId],
      destination: { place: "ground" },
      quantity: 1,
      merge: false,
    };
    return { ok: true, charge: { ...charge, missile: THROWN }, operations: [drop] };
  }
  const missile = ammunitionKind(weapon.item);
  if (field(weapon.item, "magazine")) {
    const rounds = roundsIn(weapon.item);
    if (!rounds) return refuse("notLoaded", named(weapon));
    return {
      ok: true,
      charge: { ...charge, activity: "shoot", ...(missile && { missile }), ...named(weapon) },
      operations: [{ kind: "shoot", holder, itemId }],
      shotName: rounds.name ?? "",
    };
  }
  if (!missile) return { ok: true, charge, operations: [] };
  const shot = findShot(inventory, missile);
  if (!shot) return refuse("noAmmunition", { ...named(weapon), kind: missile });
  return {
    ok: true,
    charge: { ...charge, activity: "shoot", missile, ...named(weapon) },
    operations: [{ kind: "use", holder, itemId: shot.id }],
    shotName: shot.item.name ?? "",
  };
}
