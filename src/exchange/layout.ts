import { type MassUnit, parseMassUnit } from "../rules/measure/mass.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { readAmount } from "./cells.ts";
import { columnOf, type Heading, isMass, type Key } from "./columns.ts";
import { excerpt } from "./list.ts";
import type { Line } from "./records.ts";

export type TableColumn = Heading & { index: number };

/** Whether a table's decimal mark is a comma, a point, or likely a comma with no number to prove it. */
export type DecimalMark = "comma" | "point" | "unsure";

const LONGEST_VALUE = 60;
const THREE_PLACES = /^[1-9]\d{0,2}([.,])\d{3}(?![\d.,])/;

function isDecimal(key: Key): boolean {
  return isMass(key) || columnOf(key).read === readAmount;
}

/** `1.250` and `1,250` change meaning with the decimal mark, which the table's other numbers give away. */
export function decimalMarkOf(
  lines: readonly Line[],
  columns: readonly TableColumn[],
  delimiter: string,
): DecimalMark {
  const decimals = columns.filter(({ key }) => isDecimal(key));
  const has = (pattern: RegExp): boolean =>
    lines.some(({ cells }) => decimals.some(({ index }) => pattern.test(cells[index] ?? "")));
  if (has(/^0,\d|,\d\d?(?!\d)/)) return "comma";
  return delimiter === ";" && !has(/^0\.\d|\.\d\d?(?!\d)/) ? "unsure" : "point";
}

export function readCell(
  text: string,
  key: Key,
  unit: MassUnit,
  decimalMark: DecimalMark,
): Outcome<{ value: unknown }> {
  const { read, isText } = columnOf(key);
  if (isText) return read(text, unit);
  if (text.length > LONGEST_VALUE) return refuse("tooLong", { text: excerpt(text) });
  const mark = isDecimal(key) && THREE_PLACES.exec(text)?.[1];
  if (mark === "." && decimalMark !== "point") return refuse("mixedDecimals", { text });
  return read(mark && decimalMark === "comma" ? text.replace(",", ".") : text, unit);
}

/** Gives the columns the units in the row below the header. False if that row is not one of units. */
export function takeUnits(line: Line | undefined, columns: readonly TableColumn[]): boolean {
  const textOf = ({ index }: TableColumn): string => line?.cells[index] ?? "";
  if (columns.some((column) => column.key === "name" && textOf(column))) return false;
  const units = columns.flatMap((column) => {
    const unit = isMass(column.key) && parseMassUnit(textOf(column).replace(/[()[\]]/g, ""));
    return unit ? { column, unit } : [];
  });
  for (const { column, unit } of units) column.unit = unit;
  return units.length > 0;
}
