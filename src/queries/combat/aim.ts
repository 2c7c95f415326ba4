import { asFigureItem } from "../../data/adapter.ts";
import { isReadyWeapon } from "../../rules/combat/weapons.ts";
import { isNatural } from "../../rules/figure/item.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { isStanding } from "../defeat.ts";
import { distanceBetween } from "../space/distance.ts";
import { isSeen, isViewBlocked } from "../space/sight.ts";
import { tokenFor } from "../space/spots.ts";
import { type AttackChoice, type Attacker, canAttack, workOutAttack } from "./attack.ts";
import { areFoes } from "./sides.ts";

type Token = TokenDocument.Implementation;

/** What an attack is made with. */
export type AttackMeans = Pick<AttackChoice, "itemId" | "thrown">;

/** The weapons that a figure can attack with now: those in hand, and then its natural ones. */
export function readyWeapons(actor: Actor.Implementation): Item.Implementation[] {
  const rank = (weapon: Item.Implementation): number => Number(isNatural(asFigureItem(weapon)));
  return actor.itemTypes.weapon
    .filter((weapon) => isReadyWeapon(asFigureItem(weapon)))
    .sort((a, b) => rank(a) - rank(b) || a.sort - b.sort);
}

/** A token that this user has targeted, other than the attacker's own. Of several, one that can be struck comes first. */
export function markedTarget(attacker: Attacker, means: AttackMeans): Token | null {
  const marked = [...game.user.targets]
    .map(({ document }) => document)
    .filter((token) => token.actor !== attacker.actor && isSeen(token));
  return marked.find((target) => canAttack(attacker, { ...means, target })) ?? marked[0] ?? null;
}

function tokenOf({ actor, sceneId, turn }: Attacker): Token | null | undefined {
  return turn?.combatant.token ?? tokenFor(actor, sceneId);
}

/** The standing foes that pass a test. A hidden one is never among them, even for the GM. */
function foesInView(attacker: Attacker, passes: (foe: Token) => boolean = () => true): Token[] {
  const own = tokenOf(attacker);
  if (!own) return [];
  const tokens = own.parent?.tokens.filter((token) => !token.hidden && areFoes(own, token)) ?? [];
  return tokens.filter((foe) => passes(foe) && isStanding(foe) && isSeen(foe) && !isViewBlocked(own, foe));
}

/** Why a figure cannot strike its nearest foe, which may be its facing or posture as well as the distance. */
export function whyNoTarget(attacker: Attacker, means: AttackMeans): Refusal {
  const own = tokenOf(attacker);
  const cellsTo = (foe: Token): number => (own ? distanceBetween(own, foe).cells : 0);
  const [nearest] = foesInView(attacker)
    .map((target) => ({ target, cells: cellsTo(target) }))
    .sort((a, b) => a.cells - b.cells);
  const plan = nearest && workOutAttack(attacker, { ...means, target: nearest.target });
  return plan && !plan.ok ? plan : refuse("noFoeInReach");
}

/** Whom an attack might strike: the token that the user has targeted, or else each foe in reach. */
export function possibleTargets(attacker: Attacker, means: AttackMeans): Token[] {
  const marked = markedTarget(attacker, means);
  return marked ? [marked] : foesInView(attacker, (target) => canAttack(attacker, { ...means, target }));
}
