import { asFigureItem } from "../../data/adapter.ts";
import { EVIDENT_FIELDS, SECRET_FIELDS } from "../../data/item/secrets.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeCharge } from "../../queries/combat/labels.ts";
import { isMystery } from "../../queries/inventory/secrets.ts";
import { chargeFor } from "../../rules/costs/turn.ts";
import { fieldsWith, fieldsWithout } from "../../rules/figure/item-fields.ts";
import { isNatural } from "../../rules/figure/item.ts";
import { isAmmunition } from "../../rules/inventory/hands.ts";
import { isLocked } from "../../rules/inventory/inventory.ts";
import { optionsOf } from "../dom.ts";
import { type FieldView, fieldView, pathsIn } from "../fields.ts";

/** For `templates/item/fields.hbs`. A group's own fields are listed only while its switch is on. */
export interface ItemFieldsView {
  fields: FieldView[];
  groups: { switch: FieldView; fields: FieldView[] }[];
}

/** Fields that play sets, and that a form must not. */
const NOT_EDITED: ReadonlySet<string> = new Set([
  "description",
  // Only the migration of format 1 reads it.
  "arrival",
  ...fieldsWithout("edited"),
  ...SECRET_FIELDS,
]);

/** A part of the body has no mass, worth or place, and is not used up. */
const OF_NATURAL: ReadonlySet<string> = new Set([
  "attack",
  "damage",
  "reach",
  "range",
  "save",
  "protection",
  "natural",
]);

/** The ruleset's activities that an item can cost, and the stored one even if the ruleset has no such activity. */
function activityOptions(stored: string): FieldView["options"] {
  const rules = activeRuleset().turn;
  const ids = rules.activities.map(({ id }) => id).filter((id) => id !== "move" && id !== "sprint");
  return optionsOf([...new Set([...ids, stored])], stored, (id) => describeCharge(chargeFor(id, rules)));
}

function inputFor(item: Item.Implementation, path: string, rootId: string): FieldView {
  const view = fieldView(item, path, rootId);
  if (path === "activation.activity")
    return { ...view, kind: "choice", options: activityOptions(String(view.value)) };
  return {
    ...view,
    options: view.options?.filter(({ value }) => value !== "container"),
    disabled:
      fieldsWith("lock").some((key) => key === path) && !game.user.isGM && isLocked(asFigureItem(item)),
  };
}

export function itemFieldsView(item: Item.Implementation, rootId: string): ItemFieldsView {
  const { place } = item.system as { place?: string };
  // An actor's item changes place by being moved. Elsewhere the field says where a copy goes.
  const isEdited = (path: string): boolean =>
    isNatural(asFigureItem(item))
      ? OF_NATURAL.has(path)
      : !NOT_EDITED.has(path) && (path !== "place" || (!item.actor && place !== "container"));
  const inputs = (paths: readonly string[]): FieldView[] =>
    paths
      .map((path) => inputFor(item, path, rootId))
      .sort((a, b) => Number(a.kind === "flag") - Number(b.kind === "flag"));
  const shown = Object.keys((item.system as foundry.abstract.DataModel.Any).schema.fields).filter(
    (path) =>
      isEdited(path) &&
      (path !== "bonus" || isAmmunition(asFigureItem(item))) &&
      (game.user.isGM || path !== "keyName") &&
      (!isMystery(item) || EVIDENT_FIELDS.has(path)),
  );
  const isGroup = (path: string): boolean => pathsIn(item, path).length > 0;
  return {
    fields: inputs(shown.filter((path) => !isGroup(path))),
    groups: shown.filter(isGroup).map((path) => {
      const view = inputFor(item, path, rootId);
      return { switch: view, fields: view.value ? inputs(pathsIn(item, path)) : [] };
    }),
  };
}
