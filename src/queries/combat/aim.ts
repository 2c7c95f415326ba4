import { asFigureItem } from "../../data/adapter.ts";
import { bearing, snapAngle } from "../../rules/combat/facing.ts";
import { isReadyWeapon } from "../../rules/combat/weapons.ts";
import { isNatural } from "../../rules/figure/item.ts";
import type { Refusal } from "../../rules/refusal.ts";
import type { Acting } from "../acting.ts";
import { isStanding } from "../defeat.ts";
import { riderTokenOf } from "../riders.ts";
import { occupantAt, pointsBeside, type Position, storedPosition } from "../space/bodies.ts";
import { bodiesOf, distanceBetween, gridOf, isWallBetween } from "../space/distance.ts";
import { isSeen, isViewBlocked } from "../space/sight.ts";
import { spotOf, tokenFor } from "../space/spots.ts";
import { type AttackChoice, canAttack, whyBarred } from "./attack.ts";
import { bearingOf } from "./bearing.ts";
import { facingOf, hasFacing, layoutOf } from "./facing.ts";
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

/** The tokens that this user has targeted, other than the attacker's own. */
export function markedTargets({ actor }: Acting): Token[] {
  return [...game.user.targets]
    .map(({ document }) => document)
    .filter((token) => token.actor !== actor && isSeen(token));
}

/** Of several targeted tokens, one that can be struck comes first. */
export function markedTarget(attacker: Acting, means: AttackMeans): Token | null {
  const marked = markedTargets(attacker);
  return marked.find((target) => canAttack(attacker, { ...means, target })) ?? marked[0] ?? null;
}

function tokenOf({ actor, sceneId, turn }: Acting): Token | null | undefined {
  return turn?.combatant.token ?? tokenFor(actor, sceneId);
}

/** The standing foes that pass a test. A hidden one is never among them, even for the GM, nor a ridden mount. */
function knownFoes(own: Token, passes: (foe: Token) => boolean): Token[] {
  const tokens = own.parent?.tokens.filter((token) => !token.hidden && areFoes(own, token)) ?? [];
  return tokens.filter((foe) => !riderTokenOf(foe) && passes(foe) && isStanding(foe) && isSeen(foe));
}

function foesInView(attacker: Acting, passes: (foe: Token) => boolean = () => true): Token[] {
  const own = tokenOf(attacker);
  return own ? knownFoes(own, passes).filter((foe) => !isViewBlocked(own, foe)) : [];
}

/**
 * The foes beside a token with no wall between, each with the angle that would face it.
 * @param destination where a move that is not yet stored takes the token
 */
export function foesBeside(
  token: Token,
  destination: Partial<Position> = {},
): { foe: Token; angle: number }[] {
  const grid = gridOf(token);
  const own = occupantAt(token, grid, { ...storedPosition(token), ...destination });
  const isNear = (foe: Token): boolean =>
    bodiesOf(foe).some((body) => pointsBeside(grid, body, own).some((point) => !isWallBetween(own, point)));
  return knownFoes(token, isNear).map((foe) => ({
    foe,
    angle: snapAngle(bearing(own.center, spotOf(foe)), layoutOf(token)),
  }));
}

/** A foe beside a token that faces none of those beside it. A prone figure has no front to turn to them. */
export function unfacedFoe(token: Token): Token | undefined {
  const foes = hasFacing(token) && !facingOf(token).prone ? foesBeside(token) : [];
  return foes.some(({ foe }) => bearingOf(token, foe).isInFront) ? undefined : foes[0]?.foe;
}

/** Why a figure cannot strike its nearest foe: its facing, its posture, the distance or its turn. Null with none in view. */
export function checkNearestFoe(attacker: Acting, means: AttackMeans): Refusal | null {
  const own = tokenOf(attacker);
  const cellsTo = (foe: Token): number => (own ? distanceBetween(own, foe).cells : 0);
  const [nearest] = foesInView(attacker)
    .map((target) => ({ target, cells: cellsTo(target) }))
    .sort((a, b) => a.cells - b.cells);
  return nearest ? whyBarred(attacker, { ...means, target: nearest.target }) : null;
}

/** Whom an attack might strike: the token that the user has targeted, or else each foe in reach. */
export function possibleTargets(attacker: Acting, means: AttackMeans): Token[] {
  const marked = markedTarget(attacker, means);
  return marked ? [marked] : foesInView(attacker, (target) => canAttack(attacker, { ...means, target }));
}
