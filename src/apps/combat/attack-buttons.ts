import { t } from "../../i18n.ts";
import { actingFor } from "../../queries/acting.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { type AttackMeans, checkNearestFoe, possibleTargets } from "../../queries/combat/aim.ts";
import { workOutAttack } from "../../queries/combat/attack.ts";
import type { Seen } from "../../queries/seen.ts";
import { field, type FigureItem } from "../../rules/figure/item.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import type { RowButton } from "../sheet-feature.ts";
import { ATTACK_ICON, describeAim, describeNoTarget } from "./strike.ts";

/** A button does not wrap, so it shows this many letters of a name. Its tooltip has them all. */
const MOST_LETTERS = 14;

interface AttackButton extends RowButton {
  /** The label, without how to use the button. Only a button that has a target has it. */
  terms?: string;
}

function shortened(name: string): string {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  if (letters.length <= MOST_LETTERS) return name;
  return t("Aim.shortened", { name: letters.slice(0, MOST_LETTERS - 1).join("") });
}

function buttonFor(actor: Actor.Implementation, means: AttackMeans, seen?: Seen): AttackButton {
  const kind = means.thrown ? "throw" : "attack";
  const verb = t(`Combat.${kind}`);
  const action = means.itemId === null ? "attackUnarmed" : kind;
  const icon = means.thrown ? "fa-solid fa-share" : ATTACK_ICON;
  const attacker = actingFor(actor, game.user, viewedSceneId(), seen);
  if (!attacker.ok) return { action, icon, text: verb, label: verb };
  const targets = possibleTargets(attacker, means);
  if (targets.length > 1) {
    const foes = t("Hud.foes", { count: targets.length });
    const isBarred = !workOutAttack(attacker, { ...means, target: targets[0] }).ok;
    const [text, label] = [t("Aim.at", { verb, target: foes }), t("Aim.several", { foes })];
    return { action, icon, text, label, style: isBarred ? "unavailable" : undefined };
  }
  const [target] = targets;
  const refusal = target ? null : checkNearestFoe(attacker, means);
  if (refusal) return { action, icon, text: verb, label: describeNoTarget(refusal), style: "unavailable" };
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
type Part = "list" | "actions" | "naturals" | "creature";

function lookOf({ label, style }: AttackButton): string {
  return [label, style].join();
}

/** By actor, how each button on its sheet was last drawn. */
const drawn = new WeakMap<
  Actor.Implementation,
  Map<string, { part: Part; means: AttackMeans; seen?: Seen; look: string }>
>();

/** @param part where on a sheet it goes, if it does, so that it is kept up to date there */
export function attackButton(
  actor: Actor.Implementation,
  means: AttackMeans,
  part?: Part,
  seen?: Seen,
): AttackButton {
  const button = buttonFor(actor, means, seen);
  const key = [part, means.itemId, button.action].join();
  if (part) getOrAdd(drawn, actor, new Map()).set(key, { part, means, seen, look: lookOf(button) });
  return button;
}

export function weaponButtons(
  actor: Actor.Implementation,
  weapon: FigureItem,
  part?: Part,
  seen?: Seen,
): AttackButton[] {
  const isThrown = weapon.type === "weapon" && field(weapon, "thrown") && !field(weapon, "natural");
  return (isThrown ? [false, true] : [false]).map((thrown) =>
    attackButton(actor, { itemId: weapon._id, thrown }, part, seen),
  );
}

/** The parts of an actor's sheet with a button that would now read otherwise. Each change is told once. */
export function takeStaleParts(actor: Actor.Implementation): Part[] {
  const [buttons, parts] = [drawn.get(actor), new Set<Part>()];
  for (const [key, { part, means, seen, look }] of buttons ?? []) {
    if (lookOf(buttonFor(actor, means, seen)) === look) continue;
    buttons?.delete(key);
    parts.add(part);
  }
  return [...parts];
}
