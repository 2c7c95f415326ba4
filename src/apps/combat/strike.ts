import { attack, attackUnarmed } from "../../commands/combat/attack.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { type Acting, actingFor } from "../../queries/acting.ts";
import { type AttackMeans, checkNearestFoe, possibleTargets } from "../../queries/combat/aim.ts";
import { describeModifiers, describeNeed } from "../../queries/combat/attack-labels.ts";
import { type AttackChoice, whyBarred, workOutAttack } from "../../queries/combat/attack.ts";
import { describeChance } from "../../queries/combat/labels.ts";
import { type Aim, attacksToMake, followingAim } from "../../queries/combat/next-attack.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { unlessBusy } from "../clicks.ts";
import type { Keys } from "../dom.ts";
import { type MenuEntry, openMenu } from "../menu.ts";
import { askModifier } from "../retrieval/prompts.ts";

// What every way of attacking shares: the words for an aim, the choice among several foes, and the roll.

type Token = TokenDocument.Implementation;

export const ATTACK_ICON = "fa-solid fa-burst";

interface Strike extends AttackChoice {
  /** The other attacks of the action follow it, unless the user asks for a modifier. */
  goesOn?: boolean;
}

type AimedStrike = Aim & Strike;

interface AimText {
  /** Empty where the GM judges the roll. */
  chance: string;
  /** The target, what the roll needs, each modifier, the chance, and what bars the attack. */
  terms: string;
  isRefused: boolean;
}

export function describeAim(attacker: Acting, choice: AttackChoice): AimText {
  const refusal = whyBarred(attacker, choice);
  const plan = workOutAttack(attacker, choice, true);
  const chance = plan.ok && plan.chance !== null ? describeChance(plan.chance) : "";
  const need = plan.ok && describeNeed(plan, describeModifiers(plan));
  const { target, thrown } = choice;
  const sentences = [
    target ? t(thrown ? "Aim.throw" : "Aim.attack", { target: target.name }) : t("Aim.noTarget"),
    need && t(chance ? "Aim.chance" : "Aim.need", { need, chance }),
    plan.ok && plan.shot && t("Ammunition.shoots", { name: plan.shot.name }),
    refusal && describeRefusal(refusal),
  ];
  return { chance, terms: sentences.filter(Boolean).join(" "), isRefused: !!refusal };
}

/** For a button that has nobody to strike. It leaves the distance out, so that a sheet is not drawn again at every step. */
export function describeNoTarget(refusal: Refusal): string {
  const isFar = refusal.reason === "beyondReach" || refusal.reason === "beyondRange";
  return describeRefusal(isFar ? refuse("noFoeInReach") : refusal);
}

async function rollOne(
  actor: Actor.Implementation,
  { itemId, thrown, target = null, modifier, waive }: AttackChoice,
): Promise<Outcome> {
  const options = { target, modifier, thrown, waive, damage: true };
  if (itemId === null) return attackUnarmed(actor, options);
  const item = actor.items.get(itemId);
  return item ? attack(item, options) : report(refuse("itemMissing"));
}

/** Each attack is an act with its own card, since the next one's target depends on what this one does. */
async function rollInTurn(actor: Actor.Implementation, choice: AttackChoice, count: number): Promise<void> {
  const { target, waive } = choice;
  if (!(await rollOne(actor, choice)).ok || !target || count === 1) return;
  const attacker = actingFor(actor);
  const aim = attacker.ok && followingAim(attacker, target, count - 1, waive);
  if (aim) await rollInTurn(actor, { ...aim, waive }, count - 1);
}

function rollFor(attacker: Acting, choice: Strike, keys: Keys): unknown {
  const { actor } = attacker;
  const count = choice.goesOn && !keys.shiftKey ? attacksToMake(attacker) : 1;
  return unlessBusy(`${actor.uuid} attack`, () =>
    askModifier(keys, (modifier) => rollInTurn(actor, { ...choice, modifier, waive: keys.altKey }, count)),
  );
}

/** @param held the keys held for the click that opened the menu */
export function aimEntry(attacker: Acting, aim: AimedStrike, held: Keys = {}): MenuEntry {
  const { chance, terms, isRefused } = describeAim(attacker, aim);
  const { name } = aim.target;
  const weapon = attacker.actor.items.get(aim.itemId ?? "")?.name ?? t("Combat.unarmed");
  return {
    icon: ATTACK_ICON,
    label: chance ? t("Hud.odds", { name, chance }) : name,
    note: t("Hud.terms", { weapon, terms }),
    unavailable: isRefused,
    run: ({ shiftKey, altKey }) =>
      rollFor(attacker, aim, { shiftKey: shiftKey || held.shiftKey, altKey: altKey || held.altKey }),
    // The map shows which one this is.
    preview: () => highlight(aim.target),
  };
}

let highlighted: Token | undefined;

function highlight(token?: Token): void {
  for (const object of [highlighted?.object, token?.object]) {
    if (!object) continue;
    object.hover = object === token?.object;
    object.renderFlags.set({ refreshState: true });
  }
  highlighted = token;
}

/**
 * Strikes the only aim. Of several, a button offers a menu, and a key takes the one under the pointer.
 * @param anchor the button that was pressed, if one was
 */
export function strikeOneOf(
  attacker: Acting,
  aims: readonly AimedStrike[],
  keys: Keys,
  anchor?: HTMLElement,
): unknown {
  if (aims.length > 1 && anchor) {
    const entries = aims.map((aim) => aimEntry(attacker, aim, keys));
    return openMenu(anchor, t("Combat.attack"), entries, () => highlight());
  }
  const aim = aims.length > 1 ? aims.find(({ target }) => target.object?.hover) : aims[0];
  if (aim) return rollFor(attacker, aim, keys);
  // Choosing a foe would not help an archer who has no arrow at hand.
  const plans = aims.map((each) => workOutAttack(attacker, { ...each, waive: keys.altKey }));
  return report(plans[0] && plans.every(({ ok }) => !ok) ? plans[0] : refuse("whichFoe"));
}

/** Presses a weapon's Attack button. With no foe in view it rolls all the same, for a table that plays without a map. */
export function strike(
  actor: Actor.Implementation,
  means: AttackMeans,
  keys: Keys,
  anchor?: HTMLElement,
): unknown {
  const attacker = actingFor(actor);
  if (!attacker.ok) return report(attacker);
  const aims = possibleTargets(attacker, means).map((target) => ({ ...means, target }));
  if (aims.length > 0) return strikeOneOf(attacker, aims, keys, anchor);
  const refusal = keys.altKey && game.user.isGM ? null : checkNearestFoe(attacker, means);
  return refusal ? report(refusal) : rollFor(attacker, means, keys);
}
