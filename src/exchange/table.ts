import type { GearType } from "../rules/figure/item.ts";
import type { MassUnit } from "../rules/measure/mass.ts";
import { refuse } from "../rules/refusal.ts";
import { unescapeFormula } from "./cells.ts";
import { columnOf, type Key } from "./columns.ts";
import { type DecimalMark, decimalMarkOf, readCell, type TableColumn, takeUnits } from "./layout.ts";
import { error, isAside, LIST_LIMITS, type Problem, type Reading, type Row, warning } from "./list.ts";
import { hasName, type Header, HEADER_DEPTH, type Line, readLines } from "./records.ts";

interface Table {
  /** The unit comes first, since masses are read in it. */
  columns: TableColumn[];
  unit: MassUnit;
  decimalMark: DecimalMark;
}

const BLANK = /^([-–—]+|n\/?a|none|null)$/i;

function readRow({ row, cells }: Line, table: Table, problems: Problem[]): Row {
  const before = problems.length;
  const values: Partial<Record<Key, unknown>> = {};
  for (const column of table.columns) {
    const text = unescapeFormula(cells[column.index] ?? "");
    if (!text || (!columnOf(column.key).isText && BLANK.test(text))) continue;
    const outcome = readCell(
      text,
      column.key,
      column.unit ?? (values.unit as MassUnit) ?? table.unit,
      table.decimalMark,
    );
    if (outcome.ok) values[column.key] = outcome.value;
    else problems.push(error(row, outcome, column.text));
  }
  const typed = table.columns.filter(({ key }) => columnOf(key).types && key in values);
  const implied = typed.filter(({ key }) => values[key]).map(({ key }) => columnOf(key).types?.[0]);
  const type = (values.type as GearType | undefined) ?? implied.find((each) => each !== "gear") ?? implied[0];
  for (const { key, text } of typed) {
    if (type && columnOf(key).types?.includes(type)) continue;
    // A column for another item type is an error only if it holds something other than 0 or "no".
    if (values[key]) problems.push(error(row, refuse("wrongType", { type: type ?? "" }), text));
    delete values[key];
  }
  if (!values.name) problems.push(error(row, refuse("noName")));

  const { name = "", container, img, effects, totalMass, descriptionHtml, ...rest } = values;
  const { type: _type, unit: _unit, ...system } = rest;
  if (totalMass !== undefined) system.mass ??= Number(totalMass) / (Number(system.quantity) || 1);
  if (descriptionHtml) system.description = descriptionHtml;
  const isFaulty = problems.length > before;
  if (
    !isFaulty &&
    system.mass === undefined &&
    table.columns.some(({ key }) => key === "mass" || key === "totalMass")
  )
    problems.push(warning(row, "noMass", String(name)));
  return { row, name, type, container, img, effects, system, isFaulty } as Row;
}

/** What keeps the whole table from being read. */
function headerErrors(header: Header, columns: readonly TableColumn[]): Problem[] {
  const errors = columns.flatMap(({ key, text, unit, unitName = "" }, index) => {
    const twin = columns.slice(0, index).find((other) => other.key === key);
    if (twin) return refuse("twinColumns", { first: twin.text, second: text });
    return unit === null ? refuse("unknownUnit", { text, unit: unitName }) : [];
  });
  return (hasName(header) ? errors : [refuse("noNameColumn")]).map((refusal) => error(header.row, refusal));
}

export function readTable(text: string, header: Header, unit: MassUnit): Reading {
  const columns = header.headings
    .flatMap((heading, index) => (heading ? { ...heading, index } : []))
    .sort((a, b) => Number(b.key === "unit") - Number(a.key === "unit"));
  const errors = headerErrors(header, columns);
  if (errors.length > 0) return { rows: [], problems: errors };

  const lines = readLines(text, header.delimiter, LIST_LIMITS.rows + HEADER_DEPTH + 2);
  const body = lines.filter(({ row }) => row > header.row);
  if (takeUnits(body[0], columns)) body.shift();
  if (body.length > LIST_LIMITS.rows)
    return { rows: [], problems: [error(null, refuse("tooManyRows", LIST_LIMITS))] };
  const titles = lines.find(({ row }) => row === header.row)?.cells ?? [];
  const width = titles.findLastIndex(Boolean) + 1;
  const table = { columns, unit, decimalMark: decimalMarkOf(body, columns, header.delimiter) };
  const cellOf = ({ cells }: Line, wanted: Key): string =>
    cells[columns.find(({ key }) => key === wanted)?.index ?? -1] ?? "";
  const wording = ({ cells }: Line): string => cells.filter(Boolean).join(", ");

  const problems = [
    ...lines
      .filter(({ row }) => row < header.row)
      .map((line) => warning(line.row, "aboveHeader", wording(line))),
    ...titles.flatMap((title, index) =>
      title && !header.headings[index] ? warning(header.row, "unknownColumn", title) : [],
    ),
  ];
  const rows: Row[] = [];
  for (const line of body) {
    const { row, cells } = line;
    const label = cellOf(line, "name") || (cells.find(Boolean) ?? "");
    if (line.hasBadQuotes) problems.push(error(row, refuse("badQuotes")));
    else if (wording(line) === titles.filter(Boolean).join(", ") || (isAside(label) && !cellOf(line, "type")))
      problems.push(warning(row, "aside", wording(line)));
    else if (cells.slice(width).some(Boolean)) problems.push(error(row, refuse("extraCells")));
    else rows.push(readRow(line, table, problems));
  }
  return { rows, problems };
}
