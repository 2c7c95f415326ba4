import { changesPosture, spend } from "../../commands/combat/activities.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { activeFormulas } from "../../data/formulas.ts";
import { SkillData } from "../../data/item/skill.ts";
import { WeaponData } from "../../data/item/weapon.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { readyWeapons } from "../../queries/combat/aim.ts";
import { shownAbility } from "../../queries/combat/check.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isMystery } from "../../queries/inventory/secrets.ts";
import { anyField, isNatural } from "../../rules/figure/item.ts";
import { type Cost, COSTS } from "../../rules/ruleset/types.ts";
import { useButtonsFor } from "../activation/buttons.ts";
import type { MenuEntry } from "../menu.ts";
import type { SheetState } from "../sheet-feature.ts";
import { activitiesWithMenus } from "./activity-menus.ts";
import { ammunitionButtons } from "./ammunition.ts";
import { attackButton, weaponButtons } from "./attack-buttons.ts";
import { activityButtons, activityEntry } from "./turn.ts";

export function actionsView({ actor, editable, seen }: SheetState): object {
  const turn = turnOf(actor, viewedSceneId(), seen);
  const weapons = readyWeapons(actor).flatMap((item) => {
    const { id, name, img, system } = item;
    if (!(system instanceof WeaponData)) return [];
    return {
      id,
      name,
      img,
      note: isMystery(item) ? t("Card.rollDamage") : system.damage,
      isNatural: system.natural,
      buttons: [
        ...weaponButtons(actor, asFigureItem(item), "actions", seen),
        ...ammunitionButtons(item, seen),
      ],
    };
  });
  const useButtons = actor.isFigure() ? useButtonsFor(actor, seen) : () => [];
  const skills = actor.itemTypes.skill.flatMap((item) => {
    const { id, name, img, system } = item;
    if (!(system instanceof SkillData)) return [];
    const note = t("Combat.skill", {
      ability: t(`Ability.${shownAbility(system.ability)}`),
      level: system.level,
    });
    return { id, name, img, note, buttons: useButtons(item) };
  });
  const withMenus = activitiesWithMenus(actor);
  const buttons = activityButtons(actor, turn)
    .filter(({ activity }) => withMenus.has(activity) || changesPosture(activity))
    .map((button) => ({ ...button, hasMenu: withMenus.has(button.activity) }));
  // Under move and act a partial costs the whole action, so the two are one group.
  const groupOf = (cost: Cost): Cost =>
    cost === "partial" && activeRuleset().turn.kind === "moveAndAct" ? "action" : cost;
  const groups = COSTS.toReversed().map((cost) => ({
    label: t(`Turn.cost.${cost}`),
    buttons: buttons.filter((button) => groupOf(button.cost) === cost),
  }));
  return {
    editable,
    hasInitiative: game.combat?.getCombatantsByActor(actor).some(({ initiative }) => initiative !== null),
    weapons,
    unarmed: activeFormulas().unarmed,
    fists: attackButton(actor, { itemId: null }, "actions", seen),
    skills: skills.sort((a, b) => a.name.localeCompare(b.name)),
    // Outside combat nothing is charged, so costs would only be in the way.
    groups: turn
      ? groups.filter((group) => group.buttons.length > 0)
      : [{ label: t("Turn.activities"), buttons }],
  };
}

/** The activities that only cost something. */
export function otherActivities(actor: Actor.Implementation): MenuEntry[] {
  const withMenus = activitiesWithMenus(actor);
  return activityButtons(actor, turnOf(actor))
    .filter(({ activity }) => !withMenus.has(activity) && !changesPosture(activity))
    .map((button) => activityEntry(button, () => spend(actor, button.activity)));
}

export function naturalArmorOf(actor: Actor.Implementation): Item.Implementation[] {
  return actor.itemTypes.armor.filter((armor) => isNatural(asFigureItem(armor)));
}

/** Natural weapons and armor are in no place of the inventory, so a strip that shows on every tab lists them. */
export function naturalsView({ actor, seen }: SheetState): object | null {
  const weapons = actor.itemTypes.weapon.flatMap((item) => {
    const { id, name, system } = item;
    if (!(system instanceof WeaponData) || !system.natural) return [];
    const damage = isMystery(item) ? "" : system.damage;
    return { id, name, damage, button: attackButton(actor, { itemId: id }, "naturals", seen) };
  });
  const armor = naturalArmorOf(actor).map((item) => ({
    id: item.id,
    name: item.name,
    note:
      !isMystery(item) && t("Natural.protection", { protection: anyField(asFigureItem(item), "protection") }),
  }));
  return weapons.length + armor.length > 0 ? { weapons, armor } : null;
}
