import { bodyMassOf, type Figure } from "../rules/figure/figure.ts";
import type { Plan } from "../rules/inventory/operations.ts";
import { findActor } from "./actors.ts";
import { mountOf } from "./riders.ts";
import { type Seen, WRITTEN } from "./seen.ts";

/** A figure as a plan would leave it. A mount feels what its riders gain, even if it has no part in the plan. */
export function figureAfter(actor: Actor.Implementation, { drafts }: Plan, seen: Seen = WRITTEN): Figure {
  const present = seen.figureOf(actor);
  let riderMass = present.riderMass ?? 0;
  for (const [key, { figure, affected, load }] of drafts) {
    const rider = findActor(key);
    if (rider?.isFigure() && mountOf(rider) === actor)
      riderMass += load + bodyMassOf(affected) - seen.derivedOf(rider).load.mass - bodyMassOf(figure);
  }
  return { ...(drafts.get(actor.uuid)?.toFigure() ?? present), name: present.name, riderMass };
}
