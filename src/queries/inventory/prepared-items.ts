import { asFigureItems } from "../../data/adapter.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { SteadyItems } from "../../rules/figure/steady-items.ts";

const byActor = new WeakMap<Actor.Implementation, SteadyItems>();
const preparing = new WeakSet<Actor.Implementation>();

/** An actor's items. They stay as they are until Foundry next prepares the actor or one of them. */
export function preparedItems(actor: Actor.Implementation): readonly FigureItem[] {
  if (preparing.has(actor)) return asFigureItems(actor.items.contents);
  const steady = byActor.get(actor) ?? new SteadyItems(asFigureItems(actor.items.contents));
  byActor.set(actor, steady);
  return steady.list();
}

export function isBeingPrepared(actor: Actor.Implementation): boolean {
  return preparing.has(actor);
}

export function expireItems(actor: Actor.Implementation): void {
  byActor.get(actor)?.expire();
  byActor.delete(actor);
}

/** Effects and modules may change an item at any step of an actor's preparation, so nothing is kept during it. */
export function whilePreparing(actor: Actor.Implementation, prepare: () => void): void {
  expireItems(actor);
  preparing.add(actor);
  try {
    prepare();
  } finally {
    preparing.delete(actor);
  }
}
