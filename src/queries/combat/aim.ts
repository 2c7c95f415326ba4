import { asFigureItem } from "../../data/adapter.ts";
import { isNatural, quantityOf, storedPlace } from "../../rules/figure/item.ts";
import { spotOf, tokenFor } from "../inventory/reach.ts";
import { type AttackChoice, type Attacker, canAttack } from "./attack.ts";
import { areFoes, isStanding } from "./foes.ts";

type Token = TokenDocument.Implementation;

/** What an attack is made with. */
export type Means = Pick<AttackChoice, "itemId" | "thrown">;

/** The weapons that a figure can attack with now: those in hand, and then its natural ones. */
export function readyWeapons(actor: Actor.Implementation): Item.Implementation[] {
  const weapons = actor.itemTypes.weapon.toSorted((a, b) => a.sort - b.sort);
  const held = weapons.filter((weapon) => {
    const item = asFigureItem(weapon);
    return !isNatural(item) && storedPlace(item) === "hand" && quantityOf(item) > 0;
  });
  return [...held, ...weapons.filter((weapon) => isNatural(asFigureItem(weapon)))];
}

/** A player must not learn of a token that is hidden or out of sight by aiming at it. */
function isInSight({ hidden, object }: Token): boolean {
  return game.user.isGM || (!hidden && (object?.isVisible ?? true));
}

/** A token that this user has targeted, other than the attacker's own. Of several, one that can be struck comes first. */
export function markedTarget(attacker: Attacker, means: Means): Token | null {
  const marked = [...game.user.targets]
    .map(({ document }) => document)
    .filter((token) => token.actor !== attacker.actor && isInSight(token));
  return marked.find((target) => canAttack(attacker, { ...means, target })) ?? marked[0] ?? null;
}

/** The GM sees the whole map, and a player may see through another figure's eyes. */
function isBehindWall(from: Token, target: Token): boolean {
  const [origin, center] = [spotOf(from), spotOf(target)];
  return !!from.object?.checkCollision(center, { origin, type: "sight" });
}

/** The standing foes that a weapon could strike now. A hidden one is never among them, even for the GM. */
function foesInReach(attacker: Attacker, means: Means): Token[] {
  const own = attacker.turn?.combatant.token ?? tokenFor(attacker.actor, attacker.sceneId);
  if (!own) return [];
  const tokens = own.parent?.tokens.filter((token) => !token.hidden && areFoes(own, token)) ?? [];
  return tokens.filter(
    (target) =>
      canAttack(attacker, { ...means, target }) &&
      isStanding(target) &&
      isInSight(target) &&
      !isBehindWall(own, target),
  );
}

/** Whom an attack might strike: the token that the user has targeted, or else each foe in reach. */
export function possibleTargets(attacker: Attacker, means: Means): Token[] {
  const marked = markedTarget(attacker, means);
  return marked ? [marked] : foesInReach(attacker, means);
}
