import { typesWith } from "../rules/figure/item-fields.ts";
import { GEAR_TYPES, type ItemType } from "../rules/figure/item.ts";
import { refuse } from "../rules/refusal.ts";
import { inFoundryDice, readCount, splitDamage, type Units } from "./cells.ts";
import { type Key, readType } from "./columns.ts";
import { setField, valueOfCell } from "./fields.ts";
import { isTooLong, type Section, type Tables } from "./headers.ts";
import {
  type ColumnChoices,
  columnsOf,
  decimalMarkOf,
  dropUnusable,
  halvesOf,
  isNothing,
  readValues,
  type Table,
  type TableColumn,
  takeUnits,
  textOf,
  type Values,
} from "./layout.ts";
import {
  error,
  LIST_LIMITS,
  type ListReading,
  newReading,
  newRow,
  remark,
  type Row,
  unused,
} from "./list.ts";
import {
  countInName,
  isBold,
  isCapitals,
  isSentence,
  isTitle,
  sumLabelOf,
  withoutBullet,
  withoutMarks,
} from "./names.ts";
import { takeSum } from "./plain-list.ts";
import { type TextLine, wordingOf } from "./records.ts";

const OF_SKILLS: ReadonlySet<Key> = new Set(["name", "type", "descriptionHtml", "img", "effects"]);

/** A row with no type gets the first that its cells belong to. Cells that belong to another are not used. */
function takeType(row: Row, values: Values, columns: readonly TableColumn[]): void {
  const typed = columns.flatMap(({ key, title }) => {
    if (!key || !(key in values)) return [];
    const types = values.type === "skill" && !OF_SKILLS.has(key) ? GEAR_TYPES : typesWith(key);
    return types ? { key, title, types } : [];
  });
  const implied = typed.filter(({ key }) => values[key]).map(({ types }) => types[0]);
  row.type = (values.type as ItemType | undefined) ?? implied.find((each) => each !== "gear") ?? implied[0];
  const type = row.type ?? row.likelyType;
  for (const { key, title, types } of typed) {
    if ((type && types.some((each) => each === type)) || values[key] === "") continue;
    if (values[key])
      row.problems.push(unused("cell", row.row, refuse("wrongType", { type: type ?? "" }), title));
    delete values[key];
  }
}

/** Takes what people write into a name or a damage, beside the thing itself. */
function interpret(row: Row, values: Values): void {
  row.isMarked = isBold(withoutBullet(row.name));
  row.name = withoutBullet(withoutMarks(withoutBullet(row.name)));
  row.notes = row.notes.filter((note) => !isNothing(note));
  if (typeof values.damage === "string") {
    const { formula, rest } = splitDamage(isNothing(values.damage) ? "" : values.damage);
    values.damage = inFoundryDice(formula);
    if (rest) row.notes.unshift(rest);
  }
  const counted = countInName(row.name);
  const count = counted && readCount(counted.count, 1);
  if (!counted || !count?.ok) return;
  // `Darts (10)` with a quantity of 2 is two bundles, and with one of 10 says the same thing twice.
  const lots = values.quantity === count.value ? 1 : Number(values.quantity ?? 1);
  if (!readCount(String(lots * count.value)).ok) return;
  Object.assign(row, { name: counted.name, isBundle: counted.isBundle });
  values.quantity = lots * count.value;
  for (const key of counted.isBundle ? (["mass", "value"] as const) : [])
    if (typeof values[key] === "number") values[key] *= lots;
}

function readRow(row: Row, line: TextLine, table: Table): void {
  const { columns } = table;
  const values = readValues(row, line, table);
  row.name = typeof values.name === "string" ? values.name : "";
  row.isExact =
    values.type === "skill" || ["type", "quantity", "mass", "place"].every((key) => key in values);
  if (!row.isExact) interpret(row, values);
  takeType(row, values, columns);
  if (!row.name) row.problems.push(error(row.row, refuse("noName")));

  const { container, img, effects, totalMass, totalValue, descriptionHtml, ...rest } = values;
  const { name: _name, type: _type, unit: _unit, ...system } = rest;
  if (totalValue !== undefined && system.value === undefined)
    [system.value, row.priceShare] = [totalValue, "total"];
  if (descriptionHtml) system.description = descriptionHtml;
  for (const column of columns) {
    const text = column.path ? textOf(line, column) : "";
    if (!column.path || !text) continue;
    setField(system, column.path, valueOfCell(text));
    row.isUnchecked = true;
  }
  Object.assign(row, { container, img, effects, totalMass, system });
}

/** A row with only a name is a heading if it is set off as one, or names a kind of thing above a price in a price list. */
function markHeadings(rows: readonly Row[]): void {
  const isAllCapitals = rows.every(({ name }) => name === name.toUpperCase());
  const isPriceList = rows.every(({ system }) => system.value !== undefined || system.mass === undefined);
  for (const [index, row] of rows.entries()) {
    const { name, system, isMarked } = row;
    const isBare =
      Object.keys(system).length === 0 && row.totalMass === undefined && !row.type && !row.container;
    if (!isBare) continue;
    const isKind = /^(?:\S+s|\S{5,}(?:ing|tion))$/.test(name) || readType(name).ok;
    const isAbovePrices =
      isKind && row.problems.length + row.notes.length === 0 && rows[index + 1]?.system.value !== undefined;
    row.isHeading =
      isMarked || isTitle(name) || (isCapitals(name) && !isAllCapitals) || (isPriceList && isAbovePrices);
  }
}

function readHalf(reading: ListReading, table: Table, part: number): void {
  const { body, columns } = table;
  const titleType = readType(columns.find(({ key }) => key === "name")?.title ?? "");
  const likelyType =
    titleType.ok && !["gear", "skill"].includes(titleType.value) ? titleType.value : undefined;
  const ordered = columns.toSorted((a, b) => Number(b.key === "unit") - Number(a.key === "unit"));
  const rows: Row[] = [];
  for (const line of body) {
    const texts = columns.map((column) => textOf(line, column));
    if (!texts.some((text) => withoutMarks(text))) continue;
    const row = newRow(line.row, "", part);
    row.likelyType = likelyType;
    readRow(row, line, { ...table, columns: ordered });
    const label = row.name || (texts.find(Boolean) ?? "");
    const sum = row.isExact ? null : sumLabelOf(label);
    const mass = row.totalMass ?? row.system.mass;
    const saysNothing = Object.keys(row.system).length === 0 && mass === undefined;
    if (sum === "total" && mass !== undefined) reading.totals.push({ row: line.row, mass });
    else if (sum) takeSum(reading, line.row, wordingOf(line), table.unit);
    else if (saysNothing && row.notes.length === 0 && isSentence(wordingOf(line)))
      reading.problems.push(remark(line.row, "aside", wordingOf(line)));
    else rows.push(row);
  }
  markHeadings(rows);
  for (const row of rows) reading.rows.push(row);
}

function readSection(reading: ListReading, section: Section, all: TableColumn[], units: Units): void {
  const { header, body, delimiter } = section;
  if (takeUnits(body[0], all, units)) body.shift();
  const decimalMark = decimalMarkOf(body, all, delimiter);
  const first = reading.rows.length;
  for (const [part, columns] of halvesOf(all).entries()) {
    const table = { ...units, body, columns, decimalMark };
    dropUnusable(table);
    for (const { title, key, path, fault } of part === 0 ? columns : []) {
      if (!path) reading.columns.push({ title, key });
      if (fault?.reason === "unknownColumn") reading.problems.push(remark(header.row, fault.reason, title));
      else if (fault) reading.problems.push(unused("column", header.row, fault, title));
    }
    if (columns.some(({ key }) => key === "name")) readHalf(reading, table, part);
    else reading.problems.push(error(header.row, refuse("noNameColumn")));
  }
  // A comma in a name moves every cell after it.
  const overlong = new Set(
    body.filter(({ cells }) => cells.slice(header.cells.length).some(Boolean)).map(({ row }) => row),
  );
  for (const row of delimiter === "," ? reading.rows.slice(first) : [])
    if (overlong.has(row.row)) row.problems = [error(row.row, refuse("extraCells"))];
  if (delimiter !== ",")
    for (const row of overlong) reading.problems.push(unused("cell", row, refuse("extraCells")));
}

export function readTables(tables: Tables, units: Units, choices: ColumnChoices): ListReading {
  if (isTooLong(tables)) return newReading(refuse("tooManyRows", LIST_LIMITS));
  const reading = newReading();
  for (const section of tables.sections) {
    const columns = columnsOf(section, choices);
    // An unknown table may not be about gear, so it waits until the user says what one of its columns means.
    if (section.isUnknown && !columns.some(({ title }) => Object.hasOwn(choices, title))) {
      reading.columns.push(...columns.map(({ title }) => ({ title, key: null })));
      tables.outside.push(section.header, ...section.body);
    } else readSection(reading, section, columns, units);
  }
  const passed = tables.outside
    .sort((a, b) => a.row - b.row)
    .filter((line) => !takeSum(reading, line.row, withoutMarks(wordingOf(line)), units.unit));
  if (passed[0])
    reading.problems.push(
      remark(passed[0].row, "outsideTable", wordingOf(passed[0]), { count: passed.length }),
    );
  reading.columns = [...new Map(reading.columns.map((column) => [column.title, column])).values()];
  return reading.rows.length > LIST_LIMITS.rows ? newReading(refuse("tooManyRows", LIST_LIMITS)) : reading;
}
