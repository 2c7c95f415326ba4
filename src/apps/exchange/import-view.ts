import { describeProblem } from "../../commands/inventory/gear-lists.ts";
import { KEYS } from "../../exchange/columns.ts";
import type { GearList, ListedRow } from "../../exchange/list.ts";
import { formatMass, formatMoney, formatNumber, t, textIfAny } from "../../i18n.ts";
import { field, GEAR_TYPES, massOfOne, stackMass } from "../../rules/figure/item.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { optionsOf } from "../dom.ts";

/** How many rows and problems the preview shows at first, and adds at each click. */
export const PAGE = 100;

function meaningOf(key: string): string {
  return textIfAny(`Exchange.column.${key || "unused"}`) ?? textIfAny(`Item.FIELDS.${key}.label`) ?? key;
}

function rowView(row: ListedRow, inventory: Inventory, matchesNames: boolean): object {
  const { item, share, match, isExact, hasMass, status } = row;
  const { _id, name, type } = item;
  const place = field(item, "place");
  const parent = inventory.entries.get(_id)?.parent?.item.name;
  const remarks = [
    status === "faulty" && t("Exchange.faulty"),
    parent ? t("Exchange.inside", { name: parent }) : place !== "back" && t(`Place.${place}`),
    status === "imported" && !hasMass && t("Exchange.noMassListed"),
    match ? t("Exchange.matched", { name: match }) : matchesNames && !isExact && t("Exchange.unmatched"),
  ];
  const shares = share === "unclear" ? (["unclear", "each", "total"] as const) : (["each", "total"] as const);
  return {
    id: _id,
    name,
    status,
    isIncluded: status !== "leftOut",
    remarks: remarks.filter(Boolean).join(" · "),
    types: optionsOf(type === "skill" ? [type] : GEAR_TYPES, type, (each) =>
      game.i18n.localize(`TYPES.Item.${each}`),
    ),
    shares: share && optionsOf(shares, share, (each) => t(`Exchange.share.${each}`)),
    ...(type !== "skill" && {
      quantity: formatNumber(field(item, "quantity")),
      mass: formatMass(massOfOne(item), 4),
      total: formatMass(stackMass(item), 4),
    }),
    price: field(item, "value") > 0 ? formatMoney(field(item, "value")) : "",
  };
}

/** For `templates/exchange/preview.hbs`. */
export function previewOf(list: GearList, shown: number, matchesNames: boolean): object {
  const { items, problems, rows, columns, statedMass } = list;
  const inventory = new Inventory({ items });
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const skipped = rows.length - items.length;
  const summary = [
    t("Exchange.summary", { count: items.length, mass: inventory.totalMass }),
    ...(statedMass === null ? [] : [t("Exchange.stated", { mass: statedMass })]),
  ];
  const meanings = (key: string | null): object[] => optionsOf(["", ...KEYS], key, meaningOf);
  const more = (all: readonly unknown[]): string =>
    all.length > shown ? t("Exchange.more", { count: all.length - shown }) : "";
  return {
    matchesNames,
    isStatBlock: problems[0]?.reason === "statBlockAsGear" && game.user.can("ACTOR_CREATE"),
    summary: items.length > 0 && summary.join(" "),
    columns: columns.slice(0, shown).map(({ title, key }) => ({ title, options: meanings(key) })),
    rows: rows.slice(0, shown).map((row) => rowView(row, inventory, matchesNames)),
    moreRows: more(rows),
    problems: errorsFirst.slice(0, shown).map((problem) => ({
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
