import { field } from "../figure/item.ts";
import { type Entry, type Inventory, isLocked, isOpen, locationOf, named } from "../inventory/inventory.ts";
import type { ItemState } from "../inventory/operations.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { approach, isShut, isWornSuit, type Leg, routeTo } from "../retrieval/route.ts";
import type { RetrievalRules } from "../ruleset/types.ts";
import type { Charge } from "./turn.ts";

export type Price = Outcome<{ charges: Charge[] }>;

function costing(...charges: Charge[]): Price {
  return { ok: true, charges };
}

function actions(count: number, activity: string, entry: Entry): Price {
  return costing(
    ...Array.from({ length: count }, (): Charge => ({ activity, cost: "action", ...named(entry) })),
  );
}

/** All of some prices, or the first refusal among them. */
export function together(prices: readonly Price[]): Price {
  return (
    prices.find(({ ok }) => !ok) ?? {
      ok: true,
      charges: prices.flatMap((price) => (price.ok ? price.charges : [])),
    }
  );
}

function priceOfLegs(legs: readonly Leg[], activity: string, goal: Entry): Price {
  const prices = legs.map((leg): Price => {
    if (leg.kind === "take") return costing({ activity, cost: leg.cost, ...named(goal) });
    const isInTheWay = leg.entry !== goal && isShut(leg.entry.item);
    return isInTheWay ? refuse("openFirst", named(leg.entry)) : actions(1, activity, goal);
  });
  return together(prices);
}

/** What it costs to get an item from where it is into the hand, which is also what it costs to stow it there. */
function handling(entry: Entry, activity: "retrieve" | "stow", rules: RetrievalRules): Price {
  const { place } = locationOf(entry);
  if (isWornSuit(entry.item))
    return actions(rules.armorActions, activity === "stow" ? "putOn" : "takeOff", entry);
  if (place === "ground" && activity === "stow")
    return costing({ activity: "drop", cost: "free", ...named(entry) });
  const route = routeTo(entry, rules);
  if (route.ok) return priceOfLegs(route.legs, activity, entry);
  return route.reason === "inHand" || route.reason === "noneLeft" ? costing() : route;
}

export function priceOfStowing(landed: Entry, rules: RetrievalRules): Price {
  return handling(landed, "stow", rules);
}

/** Moving an item between places costs retrieving plus stowing it, but a pack is shed in a moment. */
export function priceOfRearranging(entry: Entry, landed: Entry, rules: RetrievalRules): Price {
  const isPack = entry.item.type === "container" && locationOf(entry).place === "back";
  if (isPack && locationOf(landed).place === "ground")
    return costing({ activity: "shed", cost: "partial", ...named(entry) });
  return together([handling(entry, "retrieve", rules), priceOfStowing(landed, rules)]);
}

export function priceOfGiving(entry: Entry, rules: RetrievalRules): Price {
  return together([
    handling(entry, "retrieve", rules),
    costing({ activity: "give", cost: "partial", ...named(entry) }),
  ]);
}

/** A stash counts as an open container in front of the taker. Anything else is picked up as from the ground. */
export function priceOfTaking(source: Inventory, entry: Entry, landed: Entry): Price {
  const rules = source.ruleset.retrieval;
  const { cost } = rules.rows[source.isStash ? "frontOpen" : "packed"];
  const shut = entry.parent && isShut(entry.parent.item) ? entry.parent : null;
  if (shut) return refuse("openFirst", named(shut));
  return together([costing({ activity: "retrieve", cost, ...named(entry) }), priceOfStowing(landed, rules)]);
}

/** Opening a slow container takes its actions. Any other work on a closure or lock is a partial, as for a door. */
export function priceOfState(entry: Entry, state: ItemState, rules: RetrievalRules): Price {
  const { item } = entry;
  const opens = state.opened === true && !isOpen(item);
  const closes = state.opened === false && isOpen(item);
  const turnsKey = state.locked !== undefined && state.locked !== isLocked(item);
  const prices: Price[] = [];
  if (opens || closes || turnsKey) prices.push(priceOfLegs(approach(entry, rules), "retrieve", entry));
  if (opens && field(item, "closure") === "slow")
    prices.push(actions(field(item, "openActions"), "open", entry));
  else if (opens || closes || turnsKey)
    prices.push(costing({ activity: "fasten", cost: "partial", ...named(entry) }));
  if (state.uncovered && !field(item, "uncovered")) prices.push(actions(1, "open", entry));
  if (state.halfDrawn === false && field(item, "halfDrawn")) prices.push(actions(1, "putBack", entry));
  return together(prices);
}
