import { t } from "../../i18n.ts";
import { field, type FigureItem, isUnidentified } from "../../rules/figure/item.ts";
import { magazineOf, roundsLeft } from "../../rules/inventory/magazines.ts";

const ICONS = {
  "": "hourglass-half",
  food: "utensils",
  water: "droplet",
  fodder: "wheat-awn",
  fuel: "oil-can",
} as const;

/** What each item of a stack has left in it. How many uses an unidentified item has is part of its secret. */
export function fillTags(item: FigureItem): { icon: string; text: string }[] {
  const uses = isUnidentified(item) ? null : field(item, "uses");
  const magazine = magazineOf(item);
  const rounds = roundsLeft(item);
  const tags = [
    uses && {
      icon: `fa-solid fa-${ICONS[field(item, "supply")]}`,
      text: uses.value > 0 ? t("Uses.left", { value: uses.value, max: uses.max }) : t("Uses.empty"),
    },
    magazine && {
      icon: "fa-solid fa-crosshairs",
      text: rounds > 0 ? t("Uses.loaded", { value: rounds, max: magazine.max }) : t("Uses.unloaded"),
    },
  ];
  return tags.filter((tag) => tag !== null);
}
