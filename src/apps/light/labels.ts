import { t } from "../../i18n.ts";
import { worldTime } from "../../queries/light.ts";
import { field, type FigureItem } from "../../rules/figure/item.ts";
import { isLit, secondsLeft } from "../../rules/light/burning.ts";
import type { Tag } from "../inventory/rows.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";

/** Rounded up, so that a light that still burns never shows none. */
export function describeTime(seconds: number): string {
  const total = Math.ceil(seconds / 60);
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  return t(hours === 0 ? "Light.minutes" : minutes === 0 ? "Light.hours" : "Light.hoursAndMinutes", {
    hours,
    minutes,
  });
}

export function isLow(seconds: number): boolean {
  return seconds <= activeRuleset().time.lightWarning * 60;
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
