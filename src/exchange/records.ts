import { LIST_LIMITS } from "./list.ts";

interface Span {
  start: number;
  end: number;
}

/** One row of a table that is not blank. */
export interface TextLine {
  row: number;
  cells: string[];
  /** Where each cell is, if the cells are lined up with spaces. */
  spans?: Span[];
  /** A line such as `|---|---|` follows it. */
  isUnderlined?: boolean;
}

export const SPACES = "  ";
export const DELIMITERS: readonly string[] = ["\t", ",", ";", "|", SPACES];

/** The cell in quotes that starts at `start`, if there is one. Any other quote is part of the text, as in `6" nail`. */
function quotedCell(text: string, start: number, delimiter: string): { cell: string; end: number } | null {
  const skipSpaces = (from: number): number => {
    let at = from;
    while (text[at] === " ") at++;
    return at;
  };
  const open = skipSpaces(start);
  if (text[open] !== '"') return null;
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return null;
  const end = skipSpaces(close + 1);
  const isWhole = [delimiter, "\n", undefined].includes(text[end]);
  return isWhole ? { cell: text.slice(open + 1, close).replaceAll('""', '"'), end } : null;
}

/** Papa Parse is not used here, because its time grows with the square of a long line of quoted cells. */
function* splitDelimited(text: string, delimiter: string): Generator<Omit<TextLine, "row">> {
  let cells: string[] = [];
  for (let start = 0; start <= text.length;) {
    const quoted = quotedCell(text, start, delimiter);
    let end = quoted?.end ?? start;
    while (end < text.length && text[end] !== "\n" && text[end] !== delimiter) end++;
    if (cells.length <= LIST_LIMITS.columns) cells.push((quoted?.cell ?? text.slice(start, end)).trim());
    start = end + 1;
    if (text[end] === delimiter) continue;
    yield { cells };
    cells = [];
  }
}

function* splitAligned(text: string): Generator<Omit<TextLine, "row">> {
  for (const line of text.split("\n")) {
    const cells = [...line.slice(0, 2000).matchAll(/\S+(?: \S+)*/g)].slice(0, LIST_LIMITS.columns);
    yield {
      cells: cells.map(([cell]) => cell),
      spans: cells.map(({ 0: cell, index }) => ({ start: index, end: index + cell.length })),
    };
  }
}

/** The first `most` rows that hold anything but a ruled line. */
export function readLines(text: string, delimiter: string, most: number): TextLine[] {
  const lines: TextLine[] = [];
  let row = 0;
  // The bar in a wiki's `[[Page|Name]]` parts no cells.
  const cells = delimiter === "|" ? text.replace(/\[\[[^[\]|\n]*\|/g, "[[") : text;
  for (const line of delimiter === SPACES ? splitAligned(text) : splitDelimited(cells, delimiter)) {
    row++;
    const above = lines.at(-1);
    if (line.cells.some((cell) => /[^-=:+`]/.test(cell))) lines.push({ row, ...line });
    else if (above?.row === row - 1 && line.cells.some((cell) => cell.includes("--")))
      above.isUnderlined = true;
    if (lines.length >= most) break;
  }
  return lines;
}

/** Less than 0 where they overlap. */
function gapBetween(a: Span, b: Span): number {
  return Math.max(a.start, b.start) - Math.min(a.end, b.end);
}

/** Spaces do not show which cell is blank, so in a short line each cell goes under the nearest title. */
export function alignWith(header: TextLine, line: TextLine): TextLine {
  const { spans: titles } = header;
  if (!titles || !line.spans || line.cells.length >= titles.length) return line;
  const cells = titles.map(() => "");
  let column = -1;
  for (const [index, span] of line.spans.entries()) {
    const distance = (at: number): number => gapBetween(span, titles[at] ?? span);
    const last = titles.length - (line.cells.length - index);
    column++;
    while (column < last && distance(column + 1) < distance(column)) column++;
    cells[column] = line.cells[index] ?? "";
  }
  return { row: line.row, cells };
}

export function wordingOf({ cells }: TextLine): string {
  return cells.filter(Boolean).join(", ");
}
