import { describeProblem } from "../../commands/inventory/gear-lists.ts";
import type { GearList } from "../../exchange/list.ts";
import { formatMass, formatNumber, t } from "../../i18n.ts";
import { field } from "../../rules/figure/item.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";

/** The preview stops after this many rows, which is enough to check that the list was understood. */
const MOST_SHOWN = 100;

/** For `templates/exchange/preview.hbs`. */
export function previewOf({ items, problems }: GearList): object {
  const inventory = new Inventory({ items });
  const errors = problems.filter(({ severity }) => severity === "error");
  const warnings = problems.filter(({ severity }) => severity === "warning");
  const skipped = new Set(errors.map(({ row }) => row)).size;
  const more = (all: readonly unknown[]): string =>
    all.length > MOST_SHOWN ? t("Exchange.more", { count: all.length - MOST_SHOWN }) : "";
  return {
    summary: items.length > 0 && t("Exchange.summary", { count: items.length, mass: inventory.totalMass }),
    rows: items.slice(0, MOST_SHOWN).map((item) => ({
      name: item.name,
      type: game.i18n.localize(`TYPES.Item.${item.type}`),
      quantity: formatNumber(field(item, "quantity")),
      mass: formatMass(field(item, "mass"), 4),
      where: inventory.entries.get(item._id)?.parent?.item.name ?? t(`Place.${field(item, "place")}`),
    })),
    moreRows: more(items),
    problems: [...errors, ...warnings].slice(0, MOST_SHOWN).map((problem) => ({
      isError: problem.severity === "error",
      text: describeProblem(problem),
    })),
    moreProblems: more(problems),
    submit: [
      t(items.length > 0 ? "Exchange.importCount" : "Exchange.import", { count: items.length }),
      ...(items.length > 0 && skipped > 0 ? [t("Exchange.skipping", { count: skipped })] : []),
    ].join(", "),
  };
}
