import { t } from "../../i18n.ts";
import { bandOf, type Load } from "../../rules/figure/load.ts";
import { type Ruleset, type Scale, usesMeters } from "../../rules/ruleset/types.ts";

function describeLostActions({ state }: Load, { kind, thirds }: Ruleset["turn"]): string | false {
  const lost = kind === "thirds" && state !== "unencumbered" ? thirds.unencumbered - thirds.other : 0;
  const isTheSpareOne = lost === 1 && thirds.other === 3;
  return (
    lost > 0 && (isTheSpareOne ? t("Gauge.Cost.noPartial") : t("Gauge.Cost.fewer", { costThirds: lost }))
  );
}

/** What a load costs its bearer on the scales that are shown, such as "no partial action, 25% slower". */
export function describeStateCost(load: Load, ruleset: Ruleset, scales: readonly Scale[]): string {
  const band = bandOf(load.mass, load.allowance, ruleset.load);
  const { penalty, dexPenalty } = band ?? ruleset.load.overburdened;
  const fraction = band && usesMeters({ scales }) ? band.fraction : 1;
  const costs = [
    !band && t("Gauge.Cost.stuck"),
    describeLostActions(load, ruleset.turn),
    fraction < 1 && t("Gauge.Cost.slower", { percent: Math.round(100 * (1 - fraction)) }),
    penalty > 0 && t("Gauge.Cost.penalty", { name: t("TopicShort.armorPenalty"), penalty: -penalty }),
    !!dexPenalty && t("Gauge.Cost.penalty", { name: t("TopicShort.adjDex"), penalty: dexPenalty }),
  ];
  return costs.filter(Boolean).join(", ") || t("Gauge.Cost.none");
}
