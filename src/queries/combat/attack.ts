import { asFigureItem } from "../../data/adapter.ts";
import { FORMULA_KINDS, formulasUnder } from "../../data/formulas.ts";
import { WEAPON_FORMULAS, WeaponData } from "../../data/item/weapon.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import {
  type AttackPlan,
  type AttackSituation,
  type AttackTarget,
  checkPosition,
  type Modifier,
  passesShield,
  planAttack,
} from "../../rules/combat/attack.ts";
import { protectionOf } from "../../rules/combat/checks.ts";
import { meansOf } from "../../rules/combat/weapons.ts";
import type { Outcome, Refusal } from "../../rules/refusal.ts";
import type { Acting } from "../acting.ts";
import { tokensOf } from "../actors.ts";
import { engagementOf } from "../movement/engagement.ts";
import { bearingOf } from "./bearing.ts";
import { defensesOf } from "./defenses.ts";
import { figureValues, fillIn, totalOf } from "./formulas.ts";
import { combatRules } from "./rules.ts";

type Token = TokenDocument.Implementation;

export interface AttackChoice {
  /** Null for fists. */
  itemId: string | null;
  thrown?: boolean;
  target?: Token | null;
  /** Above 0 it helps. */
  modifier?: number;
  /** For the GM: the attack costs nothing, and neither distance nor facing nor engagement bars it. */
  waive?: boolean;
}

export interface Attack extends AttackPlan {
  /** The token's name, which may be a disguise. Null with no target, and for a hidden one, which only a GM can have. */
  targetName: string | null;
  isTargetHidden: boolean;
}

type Position = Pick<AttackSituation, "rules" | "means" | "target" | "isProne">;

/** To a player a hidden token is no target at all, since even a refusal would tell where it is. */
function knownTarget({ user }: Acting, { target }: AttackChoice): Token | null {
  return target && (user.isGM || !target.hidden) ? target : null;
}

/** Of a figure with several tokens on the target's scene, the one that is in the combat strikes, or else the nearest. */
function targetFrom({ actor, turn }: Acting, target: Token): AttackTarget {
  const tokens = tokensOf(actor).filter(({ parent }) => parent === target.parent);
  const fighting = tokens.filter((token) => token === turn?.combatant.token);
  const bearings = (fighting.length > 0 ? fighting : tokens).map((token) => bearingOf(token, target));
  return {
    name: target.name,
    bearing: bearings.sort((a, b) => a.cells - b.cells)[0] ?? null,
    defenses: target.actor ? defensesOf(target.actor, target.parent?.id ?? null) : [],
  };
}

function positionOf(attacker: Acting, choice: AttackChoice): Position {
  const { actor, turn, seen } = attacker;
  const item = seen.itemOf(actor, choice.itemId ?? "");
  const target = knownTarget(attacker, choice);
  return {
    rules: combatRules(turn?.combatant.parent),
    means: meansOf(item ? asFigureItem(item) : null, !!choice.thrown),
    target: target && targetFrom(attacker, target),
    isProne: actor.statuses.has("prone"),
  };
}

/** Whether the target is within the weapon's reach or range, and in front where that matters. */
export function canAttack(attacker: Acting, choice: AttackChoice): boolean {
  const position = positionOf(attacker, choice);
  // With the stage off any target may be struck, but a far one must still not be taken for the obvious one.
  return (
    !!position.target?.bearing && !checkPosition({ ...position, rules: { ...position.rules, reach: true } })
  );
}

/**
 * Why an attack cannot be made now. A figure that faces away is told that first, since by the time that its turn allows
 * the attack, it may no longer turn.
 */
export function whyBarred(attacker: Acting, choice: AttackChoice): Refusal | null {
  const plan = workOutAttack(attacker, choice);
  if (plan.ok) return null;
  const position = checkPosition(positionOf(attacker, choice));
  return position?.reason === "notInFront" ? position : plan;
}

/** The world's formulas for an attack, with numbers in place of their names. */
function formulasAt(
  { actor, seen }: Acting,
  item: Item.Implementation | undefined,
  target: Actor.Implementation | null | undefined,
  { rules, means, target: aim }: Position,
): Outcome<Pick<AttackSituation, "roll" | "goal" | "direction" | "counted">> {
  const { attackRoll, attackTarget, direction } = formulasUnder(rules);
  const own = figureValues(actor, seen);
  const weapon = item?.system instanceof WeaponData ? item.system : null;
  const bonus = totalOf(weapon?.attack.trim() || "0", WEAPON_FORMULAS.attack, own);
  if (!bonus.ok) return bonus;
  const ability = means.kind === "missile" ? "dexterity" : "strength";
  const values = {
    ...own,
    bonus: bonus.total,
    attackMod: own[`${ability}Mod`],
    distance: aim?.bearing?.cells ?? 0,
    target: target?.isFigure()
      ? {
          ...figureValues(target),
          protection: protectionOf(target.figure, passesShield({ rules, target: aim })),
        }
      : {},
  };
  const roll = fillIn(attackRoll, FORMULA_KINDS.attackRoll, values);
  if (!roll.ok) return roll;
  const uses = (name: string): boolean => `${attackRoll} ${attackTarget}`.includes(name);
  // Formulas that ask about the target cannot judge an attack that has none.
  const isJudged = attackTarget.trim() !== "" && (!!target?.isFigure() || !uses("@target."));
  const goal = isJudged ? totalOf(attackTarget, FORMULA_KINDS.attackTarget, values) : null;
  if (goal && !goal.ok) return goal;
  const counted: Modifier[] = [
    { id: ability, value: uses("@attackMod") ? values.attackMod : 0 },
    { id: "weapon", value: uses("@bonus") ? values.bonus : 0 },
  ];
  return { ok: true, roll: roll.formula, goal: goal && goal.total, direction, counted };
}

/**
 * Reads the world, and works out an attack in it. It changes nothing, and gives the same answer on every client.
 * @param evenIfBarred gives the odds of an attack that the turn or the distance rules out, for a button to show
 */
export function workOutAttack(attacker: Acting, choice: AttackChoice, evenIfBarred = false): Outcome<Attack> {
  const { actor, user, turn, seen } = attacker;
  const { itemId, modifier = 0, waive } = choice;
  const position = positionOf(attacker, choice);
  const target = knownTarget(attacker, choice);
  const formulas = formulasAt(attacker, seen.itemOf(actor, itemId ?? ""), target?.actor, position);
  if (!formulas.ok) return formulas;
  // Finding who engages a figure reads its turn's path, and only a shot depends on it.
  const shooter = position.means.kind === "missile" ? turn?.combatant.token : null;
  const plan = planAttack({
    ...position,
    ...formulas,
    turnRules: activeRuleset().turn,
    holder: { key: actor.uuid, figure: seen.figureOf(actor) },
    turn,
    engagement: shooter ? engagementOf(shooter) : null,
    itemId,
    level: actor.system.details.level,
    modifier,
    keepsSecrets: evenIfBarred && !user.isGM,
    isWaived: evenIfBarred || (!!waive && user.isGM),
  });
  const isTargetHidden = !!target?.hidden;
  return plan.ok
    ? { ...plan, targetName: target && !isTargetHidden ? target.name : null, isTargetHidden }
    : plan;
}
