import { type Place, stackMass } from "../rules/figure/item.ts";
import { worthOf } from "../rules/money.ts";
import { refuse } from "../rules/refusal.ts";
import { placeNamed } from "./columns.ts";
import {
  error,
  type GearItem,
  type ListReading,
  makesItem,
  type ParseOptions,
  remark,
  type Row,
  type RowChoice,
  unused,
  warning,
} from "./list.ts";
import { isTitle, mayHideMass } from "./names.ts";

/** People round their sums. */
function agree(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.max(0.051, 0.005 * b);
}

/** Makes the row's mass and value those of one. */
function divide(row: Row, chosen: RowChoice["share"]): void {
  const { system, name, totalMass } = row;
  const count = system.quantity || 1;
  if (row.isBundle) {
    row.share ??= "total";
    row.priceShare ??= chosen ?? (row.share === "each" ? "each" : "total");
    const reason = row.share === "total" ? "bundle" : "readAsCount";
    if (count > 1 && !chosen) row.problems.push(remark(row.row, reason, name, { count }));
  }
  if (
    totalMass !== undefined &&
    (system.mass === undefined || chosen === "total" || (!system.mass && totalMass))
  )
    [system.mass, row.share] = [totalMass, "total"];
  else if (totalMass && system.mass && !chosen) {
    if (row.share === "total" ? !agree(system.mass, totalMass) : !agree(system.mass * count, totalMass))
      row.problems.push(error(row.row, refuse("disagrees", { count, mass: system.mass, totalMass })));
  }
  row.share = chosen ?? row.share;
  if (row.share === "unclear" && system.mass && count > 1)
    row.problems.push(error(row.row, refuse("eachOrTotal")));
  if (row.share === "unclear" && system.value && count > 1 && !row.priceShare && !system.mass)
    row.problems.push(remark(row.row, "priceOfOne", name));
  if (system.mass && row.share === "total") system.mass /= count;
  if (system.value && row.priceShare === "total") system.value = worthOf(system.value, 1) / count;
}

/** A name in bold is a heading if it names a place, has no number, or has the sum of the plain rows below it. */
function markSubtotals(rows: readonly Row[]): void {
  let below: number | null = null;
  for (const row of rows.toReversed()) {
    const { mass = 0, quantity = 1, value } = row.system;
    if (row.isMarked && !value && quantity === 1 && below !== null) {
      row.isHeading ||= mass === 0 || agree(below, mass) || /^(?:worn|stored|hidden)$/i.test(row.name);
      if (!row.isHeading && mass > below / 2) row.problems.push(remark(row.row, "mayBeSum", row.name));
    }
    below = row.isMarked ? null : (below ?? 0) + mass * quantity;
  }
}

/** A formula that cannot be rolled is kept as a note. */
function checkFormulas(row: Row, check: ParseOptions["checkFormula"]): void {
  for (const key of ["damage", "attack"] as const) {
    const formula = row.system[key];
    const refusal = formula && check?.(key, formula);
    if (!refusal) continue;
    row.problems.push(unused("cell", row.row, refusal, key));
    row.notes.push(String(formula));
    row.system[key] = "";
  }
}

/** Applies the user's choices to the rows, matches their names, and says what is still in doubt. */
export function resolveRows({ rows, columns }: ListReading, options: ParseOptions): void {
  for (const row of rows) divide(row, options.rows?.[row._id]?.share);
  markSubtotals(rows);
  const outer = new Set(rows.map(({ under }) => under));
  const hasMasses = columns.some(({ key }) => key === "mass") || rows.some(({ system }) => "mass" in system);
  let place: Place | undefined;
  for (const row of rows) {
    const choice = options.rows?.[row._id] ?? {};
    row.type = choice.type ?? row.type;
    if (!row.isExact) row.match = options.match?.(row.name);
    // `TORCHES` is a thing if we know it, and so is `Backpack:` with lines indented under it.
    const isPlain = !row.isMarked && !isTitle(row.name);
    if (row.match && (isPlain || (row.match.type === "container" && outer.has(row)))) row.isHeading = false;
    row.isLeftOut = choice.isLeftOut ?? row.isHeading;
    if (row.isHeading) place = placeNamed(row.name);
    const isTaken = choice.isLeftOut || (place && !row.system.mass);
    if (row.isLeftOut) row.problems = isTaken ? [] : [remark(row.row, "aside", row.name)];
    if (row.isLeftOut || row.type === "skill") continue;
    if (place) row.system.place ??= place;
    checkFormulas(row, options.checkFormula);
    const isTold = !makesItem(row) || row.problems.some(({ reason }) => reason === "notAMass");
    if (row.system.mass !== undefined || isTold) continue;
    // `Rations (7 days)` may not weigh what one ration does.
    if (row.match && /\d/.test(row.name) && !/\d/.test(row.match.name))
      row.problems.push(remark(row.row, "massOfMatch", row.name, { name: row.match.name }));
    else if (!row.match && (options.match || hasMasses || mayHideMass(row.name)))
      row.problems.push(remark(row.row, options.match ? "noMatch" : "noMass", row.name));
  }
}

/** The total that the list states. Several are either those of the list's parts, or end with that of the whole. */
export function checkTotal({ totals, problems }: ListReading, items: readonly GearItem[]): number | null {
  const last = totals.toSorted((a, b) => a.row - b.row).at(-1);
  if (!last) return null;
  const mass = items.reduce((sum, item) => sum + stackMass(item), 0);
  const ofParts = totals.reduce((sum, total) => sum + total.mass, 0);
  const statedMass = Math.abs(ofParts - mass) < Math.abs(last.mass - mass) ? ofParts : last.mass;
  if (!agree(mass, statedMass)) problems.push(warning(last.row, refuse("wrongTotal", { mass, statedMass })));
  return statedMass;
}
