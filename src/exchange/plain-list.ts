import { type MassUnit } from "../rules/measure/mass.ts";
import { refuse } from "../rules/refusal.ts";
import { type Units } from "./cells.ts";
import { placeNamed, readHeading } from "./columns.ts";
import { LIST_LIMITS, newReading, type ListReading, type Row, remark } from "./list.ts";
import { isCapitals, massOfSum, sumLabelOf, withoutBullet, withoutMarks } from "./names.ts";
import { partsOf, readLine } from "./plain-line.ts";

/** `Worn: armor, boots` gives a place, but `Belt: 1 lb` is a belt. */
const LABELED = /^([^:]{1,20}):\s?(?=\p{L}|.{0,40}\p{L}{4})(.*)/u;

/** Notes a sum, if the text is one. */
export function takeSum(reading: ListReading, row: number, text: string, unit: MassUnit): boolean {
  const label = sumLabelOf(text);
  const mass = label === "total" ? massOfSum(text, unit) : null;
  if (mass !== null) reading.totals.push({ row, mass });
  else if (label) reading.problems.push(remark(row, "aside", text));
  return label !== null;
}

/** Reads lines such as `Dagger (1#)`, `3 x torch, 1 lb`, `Flail 3 lb 12 gp` or `300 silver coins (3# total)`. */
export function readPlainList(text: string, { unit, coins }: Units): ListReading {
  const reading = newReading();
  const outer: { indent: number; row: Row }[] = [];
  let count = 0;
  for (const [index, raw] of text.split("\n").entries()) {
    const line = withoutBullet(raw.trim())
      .replace(/^"([^"]*)"$/, "$1")
      .replace(/\.{3,}|…/g, "\t")
      .replace(/\s+/g, (gap) => (gap.length > 1 || gap === "\t" ? "\t" : " "));
    const isBlank = !/[^-=`*_|:\s,;]/.test(line) || line.startsWith("```");
    if (isBlank || (count === 0 && readHeading(line)?.key === "name")) continue;
    if (++count > LIST_LIMITS.rows) return newReading(refuse("tooManyRows", LIST_LIMITS));
    if (takeSum(reading, index + 1, withoutMarks(line), unit)) continue;
    const indent = raw.search(/\S/);
    while ((outer.at(-1)?.indent ?? -1) >= indent) outer.pop();
    // A doubled space is a slip between words, and sets off a column only beside a number.
    const spaced = line.replace(/(?<=\p{L})\t(?=\p{L})|(?<=\d)\t(?=(?:lbs?|kg|oz|[cgs]p)\b)/gu, " ");
    const [, label = "", things = ""] = LABELED.exec(withoutMarks(spaced)) ?? [];
    const place = placeNamed(label);
    const parts = partsOf(place ? things : spaced, coins, place ? 2 : 4);
    if (parts.length > 1 && !place)
      reading.problems.push(remark(index + 1, "severalInLine", line, { count: parts.length }));
    const rows = parts.flatMap((part, at) => readLine(index + 1, part, coins, at));
    count += rows.length - 1;
    for (const row of rows) reading.rows.push(Object.assign(row, { under: outer.at(-1)?.row }));
    for (const row of place ? rows : []) row.system.place ??= place;
    if (rows[0]) outer.push({ indent, row: rows[0] });
  }
  if (text !== text.toUpperCase())
    for (const row of reading.rows)
      row.isHeading ||= isCapitals(row.name) && Object.keys(row.system).length === 0;
  return reading;
}
