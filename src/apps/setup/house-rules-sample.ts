import { formatAmount, formatMass, formatNumber, t } from "../../i18n.ts";
import { describeChance } from "../../queries/combat/labels.ts";
import { deriveFigure } from "../../rules/figure/derive.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { loadAllowance } from "../../rules/figure/load.ts";
import type { Allowance } from "../../rules/figure/pace.ts";
import { chanceOf } from "../../rules/retrieval/odds.ts";
import { RETRIEVAL_ROWS, type Ruleset, usesMeters } from "../../rules/ruleset/types.ts";

const SAMPLE = { strength: 12, dexterity: 12, constitution: 12 };
const SYSTEM = { abilities: SAMPLE, size: 5, sprintSkill: 2 };

function describeAllowance(allowance: Allowance, { scales }: Ruleset): string {
  return (["spaces", "zones"] as const)
    .filter((scale) => scales.includes(scale))
    .map((scale) => formatAmount(allowance[scale], scale))
    .join(" · ");
}

/** For `templates/setup/house-rules-sample.hbs`: one figure at the top of each band, and its odds with no load. */
export function sampleOf(ruleset: Ruleset): object {
  const { load, scales, turn, retrieval } = ruleset;
  const allowance = loadAllowance({ system: SYSTEM }, load);
  const isMetric = usesMeters({ scales });
  const rows = load.bands.map(({ upTo }) => {
    const items: FigureItem[] = [{ _id: "load", type: "gear", system: { mass: upTo * allowance } }];
    const {
      load: { mass, state },
      adjDex,
      movement,
    } = deriveFigure({ system: SYSTEM, items }, ruleset);
    const figures = {
      load: formatMass(mass),
      adjDex: formatNumber(adjDex),
      ...(scales.includes("hexes") && { ma: formatNumber(movement.ma) }),
      ...(isMetric && { walk: describeAllowance(movement.walk, ruleset) }),
      ...(isMetric && turn.sprint && { sprint: describeAllowance(movement.sprint, ruleset) }),
    };
    return { state, figures };
  });
  const dice = new Set(
    RETRIEVAL_ROWS.flatMap((row) => (retrieval.mode === "pay" ? [] : (retrieval.rows[row].dice ?? []))),
  );
  const odds = [...dice]
    .sort((a, b) => a - b)
    .map((count) =>
      t("HouseRules.odds", {
        count,
        chance: describeChance(chanceOf(count, SAMPLE.dexterity, retrieval.automaticResults)),
      }),
    );
  return {
    about: t("HouseRules.sampleScores", { ...SAMPLE, size: SYSTEM.size, skill: SYSTEM.sprintSkill }),
    heads: Object.keys(rows[0]?.figures ?? {}).map((topic) =>
      t(`TopicShort.${topic as keyof (typeof rows)[number]["figures"]}`),
    ),
    rows: rows.map(({ state, figures }) => ({
      state,
      label: t(`State.${state}`),
      cells: Object.values(figures),
    })),
    odds: odds.length > 0 && t("HouseRules.sampleOdds", { odds: odds.join(" · ") }),
  };
}
