import { t } from "../../i18n.ts";
import { describeTime, isLow, worldTime } from "../../queries/light.ts";
import { field, type FigureItem, isUnidentified, type Uses } from "../../rules/figure/item.ts";
import { magazineOf, roundsLeft } from "../../rules/inventory/magazines.ts";
import { isLit, secondsLeft } from "../../rules/light/burning.ts";
import type { Tag } from "./rows.ts";

const ICONS = {
  "": "hourglass-half",
  food: "utensils",
  water: "droplet",
  fodder: "wheat-awn",
  fuel: "oil-can",
} as const;

function describeUses({ value, max }: Uses): string {
  if (value === 0) return t("Uses.empty");
  return max === 1 ? t("Uses.full") : t("Uses.left", { value, max });
}

function describeRounds(value: number, max: number): string {
  if (value === 0) return t("Uses.unloaded");
  return max === 1 ? t("Uses.ready") : t("Uses.loaded", { value, max });
}

/** What each item of a stack has left in it. How many uses an unidentified item has is part of its secret. */
export function fillTags(item: FigureItem): Tag[] {
  const uses = isUnidentified(item) ? null : field(item, "uses");
  const magazine = magazineOf(item);
  const tags: Tag[] = [];
  if (uses) tags.push({ icon: `fa-solid fa-${ICONS[field(item, "supply")]}`, text: describeUses(uses) });
  if (magazine)
    tags.push({ icon: "fa-solid fa-crosshairs", text: describeRounds(roundsLeft(item), magazine.max) });
  return tags;
}

/** The time left of a light that is lit or partly burnt. */
export function lightTags(item: FigureItem): Tag[] {
  if (!item.system?.light || !(isLit(item) || field(item, "burnt") > 0)) return [];
  const left = secondsLeft(item, worldTime());
  const icon = `fa-solid fa-${isLit(item) ? "fire" : "hourglass-half"}`;
  if (left === Infinity) return isLit(item) ? [{ icon, text: t("Light.lit") }] : [];
  const text = t(isLit(item) ? "Light.litFor" : "Light.left", { time: describeTime(left) });
  return [{ icon, text, warning: isLit(item) && isLow(left) }];
}
