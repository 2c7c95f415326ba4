import { attack, attackUnarmed } from "../../commands/combat/attack.ts";
import { actingFor } from "../../commands/costs/turn-request.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { type Means, obviousTarget } from "../../queries/combat/aim.ts";
import { describeModifiers, describeNeed } from "../../queries/combat/attack-labels.ts";
import { type AttackChoice, type Attacker, workOutAttack } from "../../queries/combat/attack.ts";
import { describeChance } from "../../queries/combat/labels.ts";
import { field, type FigureItem } from "../../rules/figure/item.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Keys } from "../dom.ts";
import type { RowButton } from "../sheet/feature.ts";
import { unlessBusy } from "./clicks.ts";
import { withModifier } from "./prompts.ts";

export const ATTACK_ICON = "fa-solid fa-burst";

/** A button does not wrap, so it shows this many letters of a name. Its tooltip has them all. */
const MOST_LETTERS = 14;

interface AimText {
  /** Empty where the GM judges the roll. */
  chance: string;
  /** The target, what the roll needs, each modifier, the chance, and what bars the attack. */
  terms: string;
  isRefused: boolean;
}

export function describeAim(attacker: Attacker, choice: AttackChoice): AimText {
  const allowed = workOutAttack(attacker, choice);
  const plan = allowed.ok ? allowed : workOutAttack(attacker, choice, true);
  const chance = plan.ok && plan.chance !== null ? describeChance(plan.chance) : "";
  const need = plan.ok && describeNeed(plan, describeModifiers(plan));
  const { target, thrown } = choice;
  const sentences = [
    target ? t(thrown ? "Aim.throw" : "Aim.attack", { target: target.name }) : t("Aim.noTarget"),
    need && t(chance ? "Aim.chance" : "Aim.need", { need, chance }),
    !allowed.ok && describeRefusal(allowed),
  ];
  return { chance, terms: sentences.filter(Boolean).join(" "), isRefused: !allowed.ok };
}

/** Presses an Attack button. A target that is left out is the one that `attackButton` shows. */
export function strike(actor: Actor.Implementation, choice: AttackChoice, keys: Keys): Promise<unknown> {
  const attacker = actingFor(actor);
  if (!attacker.ok) return Promise.resolve(report(attacker));
  const target = choice.target ?? obviousTarget(attacker, choice);
  return unlessBusy(`${actor.uuid} attack`, () =>
    withModifier(keys, (modifier) => {
      const options = { target, modifier, thrown: choice.thrown, waive: keys.altKey, damage: true };
      if (choice.itemId === null) return attackUnarmed(actor, options);
      const item = actor.items.get(choice.itemId);
      return item ? attack(item, options) : report(refuse("itemMissing"));
    }),
  );
}

interface AttackButton extends RowButton {
  /** The label, without how to use the button. Only a button that has a target has it. */
  terms?: string;
}

function shortened(name: string): string {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  if (letters.length <= MOST_LETTERS) return name;
  return t("Aim.shortened", { name: letters.slice(0, MOST_LETTERS - 1).join("") });
}

function buttonFor(actor: Actor.Implementation, means: Means): AttackButton {
  const kind = means.thrown ? "throw" : "attack";
  const verb = t(`Combat.${kind}`);
  const action = means.itemId === null ? "attackUnarmed" : kind;
  const icon = means.thrown ? "fa-solid fa-share" : ATTACK_ICON;
  const attacker = actingFor(actor);
  if (!attacker.ok) return { action, icon, text: verb, label: verb };
  const target = obviousTarget(attacker, means);
  const { chance, terms, isRefused } = describeAim(attacker, { ...means, target });
  const words = { verb, chance, target: shortened(target?.name ?? "") };
  const untargeted = chance ? t("Aim.odds", words) : verb;
  return {
    action,
    icon,
    text: target ? t(chance ? "Aim.oddsAt" : "Aim.at", words) : untargeted,
    label: isRefused ? terms : `${terms} ${t("Retrieval.shift")}`,
    terms: target ? terms : undefined,
    style: isRefused ? "unavailable" : undefined,
  };
}

/** The parts of a sheet that have Attack buttons. */
type Part = "list" | "actions";

/** By actor, the label that each button on its sheet was last drawn with. */
const drawn = new WeakMap<Actor.Implementation, Map<string, { part: Part; means: Means; label: string }>>();

/** @param part where on a sheet it goes, if it does, so that it is kept up to date there */
export function attackButton(actor: Actor.Implementation, means: Means, part?: Part): AttackButton {
  const button = buttonFor(actor, means);
  if (part) {
    if (!drawn.has(actor)) drawn.set(actor, new Map());
    drawn.get(actor)?.set([part, means.itemId, button.action].join(), { part, means, label: button.label });
  }
  return button;
}

export function weaponButtons(actor: Actor.Implementation, weapon: FigureItem, part?: Part): AttackButton[] {
  const isThrown = weapon.type === "weapon" && field(weapon, "thrown") && !field(weapon, "natural");
  return (isThrown ? [false, true] : [false]).map((thrown) =>
    attackButton(actor, { itemId: weapon._id, thrown }, part),
  );
}

/** The parts of an actor's sheet with a button that would now read otherwise. Each change is told once. */
export function takeStaleParts(actor: Actor.Implementation): Part[] {
  const [buttons, parts] = [drawn.get(actor), new Set<Part>()];
  for (const [key, { part, means, label }] of buttons ?? []) {
    if (buttonFor(actor, means).label === label) continue;
    buttons?.delete(key);
    parts.add(part);
  }
  return [...parts];
}
