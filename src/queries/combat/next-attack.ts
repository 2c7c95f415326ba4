import { asFigureItem } from "../../data/adapter.ts";
import { attacksLeft, attacksOf } from "../../rules/combat/several-attacks.ts";
import { quantityOf } from "../../rules/figure/item.ts";
import type { Acting } from "../acting.ts";
import { isStanding } from "../defeat.ts";
import { type AttackMeans, markedTargets, possibleTargets, readyWeapons } from "./aim.ts";
import { canAttack, workOutAttack } from "./attack.ts";

// Which weapon and which target are the obvious ones, for a user who has named neither.

type Token = TokenDocument.Implementation;

export interface Aim extends AttackMeans {
  target: Token;
}

/** How many attacks a figure's present action still has. Before its first, and outside combat, that is all of them. */
export function attacksToMake({ actor: { figure }, turn }: Acting): number {
  return (turn && attacksLeft(turn, figure)) || attacksOf(figure);
}

/** The weapon of each of a figure's attacks. They take turns, and one of which it has two, such as claws, has two turns. */
export function weaponsInTurn(actor: Actor.Implementation): Item.Implementation[] {
  const count = attacksOf(actor.figure);
  const turns = readyWeapons(actor).flatMap((weapon) =>
    Array<Item.Implementation>(Math.min(count, quantityOf(asFigureItem(weapon)) || 1)).fill(weapon),
  );
  return Array.from({ length: count }, (_, index) => turns[index % turns.length] ?? []).flat();
}

/**
 * The weapons to try for an attack, starting with the one whose turn it is. One that is out of ammunition comes last,
 * so that if nothing else reaches, the refusal says so.
 */
export function weaponsToTry(attacker: Acting, left: number = attacksToMake(attacker)): (string | null)[] {
  const { actor } = attacker;
  const ready = new Set([...weaponsInTurn(actor).slice(-left), ...readyWeapons(actor)].map(({ id }) => id));
  const usable = [...ready].filter((itemId) => workOutAttack(attacker, { itemId }, true).ok);
  return ready.size > 0 ? [...new Set([...usable, ...ready])] : [null];
}

/** The user's target, or else each foe in reach, with the first weapon that reaches. */
export function aimsOf(attacker: Acting): Aim[] {
  const byWeapon = weaponsToTry(attacker).map((itemId) =>
    possibleTargets(attacker, { itemId }).map((target) => ({ itemId, target })),
  );
  return byWeapon.find(([aim]) => aim && canAttack(attacker, aim)) ?? byWeapon[0] ?? [];
}

/**
 * The attack that follows one on `last`, with `left` still to make. Several targeted tokens share the attacks in turn.
 * Once a target falls they go on to the only other foe in reach, and wait for the user if there are more.
 */
export function followingAim(attacker: Acting, last: Token, left: number, waive?: boolean): Aim | undefined {
  const marked = markedTargets(attacker);
  const next = marked.indexOf(last) + 1;
  const targets = [...marked.slice(next), ...marked.slice(0, next), last].filter(isStanding);
  const weapons = weaponsToTry(attacker, left);
  const onlyFoe = (itemId: string | null): Aim[] => {
    const [target, other] = possibleTargets(attacker, { itemId });
    return target && !other && isStanding(target) ? [{ itemId, target }] : [];
  };
  const aims = targets.flatMap((target) => weapons.map((itemId) => ({ itemId, target })));
  return (aims.length > 0 ? aims : weapons.flatMap(onlyFoe)).find(
    (aim) => workOutAttack(attacker, { ...aim, waive }).ok,
  );
}
