import { asFigureItem } from "../../data/adapter.ts";
import { isNatural, quantityOf, storedPlace } from "../../rules/figure/item.ts";

/** The weapons that a figure can attack with now: those in hand, and then its natural ones. */
export function readyWeapons(actor: Actor.Implementation): Item.Implementation[] {
  const weapons = actor.itemTypes.weapon.toSorted((a, b) => a.sort - b.sort);
  const held = weapons.filter((weapon) => {
    const item = asFigureItem(weapon);
    return !isNatural(item) && storedPlace(item) === "hand" && quantityOf(item) > 0;
  });
  return [...held, ...weapons.filter((weapon) => isNatural(asFigureItem(weapon)))];
}
