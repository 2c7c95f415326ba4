import { parseMassUnit } from "../rules/measure/mass.ts";
import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";
import { found, unescapeFormula, type Units } from "./cells.ts";
import { columnOf, isMass, isMeasure, isPrice, type Key, readHeading } from "./columns.ts";
import { pathOf } from "./fields.ts";
import type { Section } from "./headers.ts";
import { error, excerpt, LIST_LIMITS, type Row, unused } from "./list.ts";
import { withoutMarks } from "./names.ts";
import type { TextLine } from "./records.ts";

/** What the user says that a column means, by its title. Null leaves it unused. */
export type ColumnChoices = Readonly<Record<string, Key | null>>;

export interface TableColumn {
  index: number;
  title: string;
  key: Key | null;
  /** The word for its bare numbers. */
  unit?: string;
  /** Set in place of `key` for a column such as `system.light.bright`. */
  path?: string[] | null;
  /** Why it is not used. */
  fault?: Refusal;
}

/** Whether a table's decimal mark is a comma, a point, or likely a comma with no number to prove it. */
type DecimalMark = "comma" | "point" | "unsure";

export interface Table extends Units {
  columns: TableColumn[];
  body: readonly TextLine[];
  decimalMark: DecimalMark;
}

const LONGEST_VALUE = 60;
const THREE_PLACES = /^[1-9]\d{0,2}([.,])\d{3}(?![\d.,])/;
const NOTHING = /^(?:[-–—−]+|none|nil|neg\.?|negligible)$/i;
const NOT_GIVEN = /^(?:n\/?a|null)$/i;

export function textOf({ cells }: TextLine, { index, key, path }: TableColumn): string {
  const text = unescapeFormula(cells[index] ?? "");
  return path || (key && columnOf(key).isText) ? text : withoutMarks(text).replace(/\s/g, " ");
}

export function isNothing(text: string): boolean {
  return NOTHING.test(text) || NOT_GIVEN.test(text);
}

/** `1.250` and `1,250` change meaning with the decimal mark, which the table's other numbers give away. */
export function decimalMarkOf(body: TextLine[], columns: TableColumn[], delimiter: string): DecimalMark {
  const decimals = columns.filter(({ key }) => key && (isMass(key) || isPrice(key)));
  const has = (pattern: RegExp): boolean =>
    body.some(({ cells }) => decimals.some(({ index }) => pattern.test(cells[index] ?? "")));
  if (has(/^0,\d|,\d\d?(?!\d)/)) return "comma";
  return delimiter === ";" && !has(/^0\.\d|\.\d\d?(?!\d)/) ? "unsure" : "point";
}

/** Parts `3 lb. (full)` and `2 gp each` into the amount and the remark. */
function splitRemark(text: string): [amount: string, remark: string] {
  const at = text.search(/(?<=[^(])(?:\(|(?<![\p{L}])(?:each|ea|total|full|empty|per)\b|\/ ?\p{L})/iu);
  return at < 0 ? [text, ""] : [text.slice(0, at).trim(), text.slice(at)];
}

function readCell(
  cell: string,
  key: Key,
  unit: string | undefined,
  table: Table,
): Outcome<{ value: unknown }> {
  const { read, isText } = columnOf(key);
  if (isText) return read(cell, table);
  if (cell.length > LONGEST_VALUE) return refuse("tooLong", { text: excerpt(cell) });
  if (!isMass(key) && !isPrice(key)) return read(key === "quantity" ? splitRemark(cell)[0] : cell, table);
  if (isNothing(cell)) return found(0);
  const [text] = splitRemark(cell);
  const mark = THREE_PLACES.exec(text)?.[1];
  if (mark === "." && table.decimalMark !== "point") return refuse("mixedDecimals", { text });
  const number = mark && table.decimalMark === "comma" ? text.replace(",", ".") : text;
  if (!unit || /[\p{L}#\p{Sc}]/u.test(number.replace(/\de[+-]?\d/i, ""))) return read(number, table);
  const known = isMass(key) && parseMassUnit(unit);
  return known ? read(number, { ...table, unit: known }) : read(`${number} ${unit}`, table);
}

export type Values = Partial<Record<Key, unknown>>;

/** A count or a mass that is a number, but not one that we can take, would make the row wrong. No other cell costs a row. */
function costsRow(key: Key, { reason }: Refusal): boolean {
  return isMeasure(key) && !isPrice(key) && reason !== "notAMass" && reason !== "notANumber";
}

/** The table has its column of units first, since masses are read in it. */
export function readValues(row: Row, line: TextLine, table: Table): Values {
  const values: Values = {};
  for (const column of table.columns) {
    const { key, title } = column;
    const text = textOf(line, column);
    if (!key || !text) continue;
    // A dash is a mass or a price of nothing. In other columns it is a blank, except in free text.
    const isAmount = isMeasure(key) && key !== "quantity";
    if (!columnOf(key).isText && (isAmount ? NOT_GIVEN.test(text) : isNothing(text))) continue;
    const unit = column.unit ?? (isPrice(key) ? undefined : (values.unit as string | undefined));
    const outcome = readCell(text, key, unit, table);
    if (key === "description" || (key === "effects" && !outcome.ok && !/^\[\s*[{n]/.test(text)))
      row.notes.push(text);
    else if (outcome.ok) values[key] = outcome.value;
    else if (costsRow(key, outcome)) row.problems.push(error(row.row, outcome, title));
    else row.problems.push(unused("cell", row.row, outcome, title));
    const remark = outcome.ok && isMeasure(key) ? splitRemark(text)[1] : "";
    const share = /total/i.test(remark) ? "total" : /\bea(ch)?\b/i.test(remark) ? "each" : undefined;
    if (share && key === "mass") row.share = share;
    else if (share && key === "value") row.priceShare = share;
    else if (remark) row.notes.push(`${title}: ${text}`);
  }
  return values;
}

/** Gives the columns the units in the row below the header. False if that row is not one of units. */
export function takeUnits(line: TextLine | undefined, columns: TableColumn[], { coins }: Units): boolean {
  if (!line || columns.some((column) => column.key === "name" && textOf(line, column))) return false;
  const units = columns.flatMap((column) => {
    const unit = textOf(line, column)
      .slice(0, LONGEST_VALUE)
      .replace(/[()[\]]/g, "");
    return column.key && (parseMassUnit(unit) || coins.has(unit)) ? { column, unit } : [];
  });
  for (const { column, unit } of units) column.unit = unit;
  return units.length > 0;
}

/** What the titles and the user say that the columns mean. Without a `name`, the first column of words is it. */
export function columnsOf({ header, body }: Section, choices: ColumnChoices): TableColumn[] {
  const filled = (index: number): string[] => body.map(({ cells }) => cells[index] ?? "").filter(Boolean);
  const columns = header.cells.slice(0, LIST_LIMITS.columns).flatMap((text, index): TableColumn[] => {
    if (!text && filled(index).length === 0) return [];
    const path = pathOf(text);
    const title = path ? text : excerpt(withoutMarks(text)) || `${index + 1}`;
    const heading = readHeading(text);
    if (Object.hasOwn(choices, title)) {
      const key = choices[title] ?? null;
      // In `Enc. (kg)` the unit still holds when the user has said what the column is.
      return [{ index, title, key, unit: /\((\p{L}+)\.?\)/u.exec(title)?.[1] ?? heading?.unit }];
    }
    if (path) return [{ index, title, key: null, path }];
    return [{ index, title, key: null, ...(heading ?? { fault: refuse("unknownColumn", { text: title }) }) }];
  });
  const ofWords = columns.filter(({ index, fault }) => {
    const cells = fault ? filled(index) : [];
    return cells.filter((cell) => /\p{L}{3}/u.test(cell)).length * 2 > cells.length;
  });
  const name =
    !columns.some(({ key }) => key === "name") &&
    (ofWords.find(({ title }) => /name/i.test(title)) ?? ofWords[0]);
  if (name) Object.assign(name, { key: "name", fault: undefined });
  return columns;
}

/** A table that is printed in two halves repeats its titles. Each half is read as a table of its own. */
export function halvesOf(columns: readonly TableColumn[]): TableColumn[][] {
  const titles = columns.map(({ title }) => title);
  const width = titles.indexOf(titles[0] ?? "", 1);
  const repeats = width > 1 && titles.every((title, at) => title === titles[at % width]);
  if (!repeats) return [[...columns]];
  return Array.from({ length: Math.ceil(titles.length / width) }, (_, half) =>
    columns
      .slice(half * width, (half + 1) * width)
      .map((column, at) => ({ ...(columns[at] ?? column), index: column.index })),
  );
}

/** Why no cell of a column can be read. One odd count or mass says nothing of its column, nor does a doubt about decimals. */
function faultOf(column: TableColumn, key: Key, table: Table): Refusal | undefined {
  const faults: Refusal[] = [];
  for (const text of table.body.map((line) => textOf(line, column))) {
    if (!text || isNothing(text)) continue;
    const outcome = readCell(text, key, column.unit, table);
    if (outcome.ok || outcome.reason === "ambiguousNumber" || outcome.reason === "mixedDecimals")
      return undefined;
    faults.push(outcome);
  }
  return faults.length > Number(isMeasure(key) && !column.unit) ? faults[0] : undefined;
}

/** Gives up the columns that cannot be read, and those that mean the same as an earlier one. */
export function dropUnusable(table: Table): void {
  const taken = new Map<Key, string>();
  for (const column of table.columns) {
    const { key, title } = column;
    // Each description adds to the others, and effects that are only words go there too.
    if (!key || key === "description" || key === "effects") continue;
    const first = taken.get(key);
    column.fault = first ? refuse("twinColumns", { first, second: title }) : faultOf(column, key, table);
    if (column.fault) column.key = null;
    else taken.set(key, title);
  }
}
