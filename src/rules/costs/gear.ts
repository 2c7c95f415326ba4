import { field } from "../figure/item.ts";
import { type Entry, type Inventory, isLocked, isOpen, locationOf, named } from "../inventory/inventory.ts";
import type { ItemState } from "../inventory/operations.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { approach, isShut, isWornSuit, type RetrievalLeg, routeTo } from "../retrieval/route.ts";
import type { RetrievalRules } from "../ruleset/types.ts";
import type { ActivityId, Charge } from "./turn.ts";

export type Charged = Outcome<{ charges: Charge[] }>;

export function costing(...charges: Charge[]): Charged {
  return { ok: true, charges };
}

function actions(count: number, activity: ActivityId, entry: Entry): Charged {
  return costing(
    ...Array.from({ length: count }, (): Charge => ({ activity, cost: "action", ...named(entry) })),
  );
}

/** All of some charges, or the first refusal among them. */
export function together(parts: readonly Charged[]): Charged {
  const charges = parts.flatMap((charged) => (charged.ok ? charged.charges : []));
  return parts.find(({ ok }) => !ok) ?? { ok: true, charges };
}

function chargesForLegs(legs: readonly RetrievalLeg[], activity: ActivityId, goal: Entry): Charged {
  const parts = legs.map((leg): Charged => {
    if (leg.kind === "take") return costing({ activity, cost: leg.cost, ...named(goal) });
    const isInTheWay = leg.entry !== goal && isShut(leg.entry.item);
    return isInTheWay ? refuse("openFirst", named(leg.entry)) : actions(1, activity, goal);
  });
  return together(parts);
}

/** What it costs to get an item from where it is into the hand, which is also what it costs to stow it there. */
function handling(entry: Entry, activity: "retrieve" | "stow", rules: RetrievalRules): Charged {
  const { place } = locationOf(entry);
  if (isWornSuit(entry.item))
    return actions(rules.armorActions, activity === "stow" ? "putOn" : "takeOff", entry);
  if (place === "ground" && activity === "stow")
    return costing({ activity: "drop", cost: "free", ...named(entry) });
  const route = routeTo(entry, rules);
  if (route.ok) return chargesForLegs(route.legs, activity, entry);
  return route.reason === "inHand" || route.reason === "noneLeft" ? costing() : route;
}

export function chargesForStowing(landed: Entry, rules: RetrievalRules): Charged {
  return handling(landed, "stow", rules);
}

/** Moving an item between places costs retrieving plus stowing it, but a pack is shed in a moment. */
export function chargesForRearranging(entry: Entry, landed: Entry, rules: RetrievalRules): Charged {
  const isPack = entry.item.type === "container" && locationOf(entry).place === "back";
  if (isPack && locationOf(landed).place === "ground")
    return costing({ activity: "shed", cost: "partial", ...named(entry) });
  return together([handling(entry, "retrieve", rules), chargesForStowing(landed, rules)]);
}

export function chargesForGiving(entry: Entry, rules: RetrievalRules): Charged {
  return together([
    handling(entry, "retrieve", rules),
    costing({ activity: "give", cost: "partial", ...named(entry) }),
  ]);
}

/** A stash counts as an open container in front of the taker. Anything else is picked up as from the ground. */
export function chargesForTaking(source: Inventory, entry: Entry, landed: Entry): Charged {
  const rules = source.ruleset.retrieval;
  const { cost } = rules.rows[source.isStash ? "frontOpen" : "packed"];
  const shut = entry.parent && isShut(entry.parent.item) ? entry.parent : null;
  if (shut) return refuse("openFirst", named(shut));
  return together([
    costing({ activity: "retrieve", cost, ...named(entry) }),
    chargesForStowing(landed, rules),
  ]);
}

/** Opening a slow container takes its actions. Any other work on a closure or lock is a partial, as for a door. */
export function chargesForFastening(entry: Entry, state: ItemState, rules: RetrievalRules): Charged {
  const { item } = entry;
  const opens = state.opened === true && !isOpen(item);
  const closes = state.opened === false && isOpen(item);
  const turnsKey = state.locked !== undefined && state.locked !== isLocked(item);
  const parts: Charged[] = [];
  if (opens || closes || turnsKey) parts.push(chargesForLegs(approach(entry, rules), "retrieve", entry));
  if (opens && item.type === "container" && field(item, "closure") === "slow")
    parts.push(actions(field(item, "openActions"), "open", entry));
  else if (opens || closes || turnsKey)
    parts.push(costing({ activity: "fasten", cost: "partial", ...named(entry) }));
  if (state.uncovered && !field(item, "uncovered")) parts.push(actions(1, "open", entry));
  if (state.halfDrawn === false && field(item, "halfDrawn")) parts.push(actions(1, "putBack", entry));
  return together(parts);
}
