import { bodyMassOf, type Figure } from "../rules/figure/figure.ts";
import { type FigureItem, hasEffectsInForce, plainItem, withFields } from "../rules/figure/item.ts";
import type { Plan } from "../rules/inventory/operations.ts";
import { findActor } from "./actors.ts";
import { isMystery } from "./inventory/secrets.ts";
import { mountOf } from "./riders.ts";
import { type Seen, WRITTEN } from "./seen.ts";

/** What unidentified armor does shows once it is really worn, and not in a preview of wearing it. */
function asForeseen(item: FigureItem, present: Figure): FigureItem {
  if (item.type !== "armor" || !isMystery(item)) return item;
  const isWorn = present.items?.some((each) => each._id === item._id && hasEffectsInForce(each));
  return isWorn ? item : withFields(plainItem(item), { armorPenalty: 0, dexPenalty: null, protection: 0 });
}

/** A figure as a plan would leave it. A mount feels what its riders gain, even if it has no part in the plan. */
export function figureAfter(actor: Actor.Implementation, { drafts }: Plan, seen: Seen = WRITTEN): Figure {
  const present = seen.figureOf(actor);
  let riderMass = present.riderMass ?? 0;
  for (const [key, { figure, affected, load }] of drafts) {
    const rider = findActor(key);
    if (rider?.isFigure() && mountOf(rider) === actor)
      riderMass += load + bodyMassOf(affected) - seen.derivedOf(rider).load.mass - bodyMassOf(figure);
  }
  const after = drafts.get(actor.uuid)?.toFigure();
  const items = after?.items?.map((item) => asForeseen(item, present)) ?? present.items;
  return { ...(after ?? present), items, name: present.name, riderMass };
}
