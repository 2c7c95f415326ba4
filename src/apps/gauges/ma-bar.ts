import { formatNumber, t } from "../../i18n.ts";
import { placeAbove } from "../../rules/figure/ma-bar.ts";
import { type Movement, penalize } from "../../rules/figure/pace.ts";
import type { MaRules } from "../../rules/ruleset/types.ts";

const PLACES_SHOWN = 12;

export interface MaBarView {
  label: string;
  places: { text: string; classes: string; mark: string }[];
}

/** The values to draw, from high to low. Null stands for a stretch that is left out between base and present. */
function valuesAround({ baseMa, ma }: Movement, rules: MaRules): (number | null)[] {
  const above = (value: number): number => (rules.penalties === "bar" ? placeAbove(value) : value + 1);
  let last = penalize(baseMa, 0, rules);
  const values = [above(last), last];
  while (last > 0 && (last >= ma || values.length < PLACES_SHOWN))
    values.push((last = penalize(last, 1, rules)));
  while (values.length < PLACES_SHOWN) values.unshift(above(values[0] ?? 0));
  return values.length > PLACES_SHOWN
    ? [...values.slice(1, 6), null, ...values.slice(6 - PLACES_SHOWN)]
    : values;
}

export function maBarView(movement: Movement, rules: MaRules): MaBarView {
  const base = penalize(movement.baseMa, 0, rules);
  const { ma } = movement;
  const places = valuesAround(movement, rules).map((value) => {
    if (value === null) return { text: "…", classes: "lost", mark: "" };
    const marks = {
      base: value === base,
      now: value === ma,
      lost: value <= base && value > ma,
      half: value % 1 !== 0,
    };
    const classes = Object.entries(marks).flatMap(([name, on]) => (on ? name : []));
    const mark = marks.now ? (marks.base ? "baseAndNow" : "now") : marks.base && "base";
    return { text: formatNumber(value), classes: classes.join(" "), mark: mark ? t(`Gauge.${mark}`) : "" };
  });
  return { label: t("Gauge.bar", { base, ma }), places };
}
