import type { Derived } from "../rules/figure/derive.ts";
import type { Figure } from "../rules/figure/figure.ts";
import type { FigureActor } from "./actors.ts";
import { recordOf, type TurnRecord } from "./combat/turn-record.ts";

/** The state that a query is asked about: what is written, or what a sheet shows while its gestures are pending. */
export interface Seen {
  figureOf(actor: Actor.Implementation): Figure;
  derivedOf(actor: FigureActor): Derived;
  itemOf(actor: Actor.Implementation, id: string): Item.Implementation | undefined;
  recordOf(combatant: Combatant.Implementation): TurnRecord;
}

export const WRITTEN: Seen = {
  figureOf: (actor) => actor.figure,
  derivedOf: (actor) => actor.system.derived,
  itemOf: (actor, id) => actor.items.get(id),
  recordOf,
};
