import { asFigureItems } from "../../data/adapter.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { SteadyItems } from "../../rules/figure/steady-items.ts";
import { settledItems } from "./pending-changes.ts";

const byActor = new WeakMap<Actor.Implementation, SteadyItems>();

/** An actor's settled items. They stay as they are until Foundry next prepares the actor or one of them. */
export function preparedItems(actor: Actor.Implementation): readonly FigureItem[] {
  const steady = byActor.get(actor) ?? new SteadyItems(asFigureItems(settledItems(actor)));
  byActor.set(actor, steady);
  return steady.list();
}

export function expireItems(actor: Actor.Implementation): void {
  byActor.get(actor)?.expire();
  byActor.delete(actor);
}
