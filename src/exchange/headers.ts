import { isMeasure, readHeading } from "./columns.ts";
import { LIST_LIMITS } from "./list.ts";
import { isBold, sumLabelOf } from "./names.ts";
import { alignWith, DELIMITERS, type TextLine, readLines, SPACES } from "./records.ts";

/** One table of a text. */
export interface Section {
  delimiter: string;
  header: TextLine;
  body: TextLine[];
  /** No title of it is known. It is in another language, or not about gear. */
  isUnknown?: boolean;
}

export interface Tables {
  sections: Section[];
  /** The lines that belong to no table of gear. */
  outside: TextLine[];
}

/** How far down a header may be, below a title and notes. A Markdown table may be anywhere. */
const HEADER_DEPTH = 20;
const MOST_LINES = 2 * LIST_LIMITS.rows;

function hasNumber({ cells }: TextLine): boolean {
  return cells.some((cell) => /^[\d.¼-¾]/.test(cell));
}

function labelOf({ cells }: TextLine): string {
  return cells.find(Boolean) ?? "";
}

/** How many columns a line names, or 0 if it is no header. One known word is enough only where a header is expected. */
function scoreOf(line: TextLine, isExpected: boolean): number {
  // A table headed `Load` lists limits, and not gear.
  if (line.cells.length < 2 || (sumLabelOf(labelOf(line)) && !readHeading(labelOf(line)))) return 0;
  const keys = line.cells.filter(Boolean).map((cell) => readHeading(cell)?.key);
  const known = keys.filter(Boolean).length;
  const hasMeasure = keys.some((key) => key && isMeasure(key));
  if (known > 1) return hasMeasure || keys.includes("name") ? known : 0;
  return Number(isExpected && !hasNumber(line) && (hasMeasure || keys[0] === "name"));
}

/** Commas also part the words of a plain line, so with them a header is expected only at the top. */
function firstHeader(text: string, delimiter: string): { row: number; score: number } {
  const lines =
    delimiter === "|"
      ? readLines(text.includes("|") ? text : "", delimiter, MOST_LINES)
      : readLines(text.slice(0, 50_000), delimiter, HEADER_DEPTH);
  const isWordy = delimiter === "," || delimiter === ";";
  let best = { row: 0, score: 0 };
  for (const [index, line] of lines.entries()) {
    const score = scoreOf(line, index === 0 || !isWordy);
    if (score > best.score) best = { row: line.row, score };
    if (score > 1 || (score > 0 && line.isUnderlined)) break;
  }
  return best;
}

/** Every further header starts a table of its own. */
function splitTables(lines: readonly TextLine[], delimiter: string, first: number): Tables {
  const tables: Tables = { sections: [], outside: [] };
  let section: Section | null = null;
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    const isApart = !above || above.cells.length < 2 || line.row - above.row > (above.isUnderlined ? 2 : 1);
    const isWordy = line.cells.length > 1 && line.cells.every((cell) => /^\p{L}/u.test(cell));
    const isTitles = delimiter === "|" ? !!line.isUnderlined : isWordy && hasNumber(lines[index + 1] ?? line);
    const isTop = isTitles && isApart && !hasNumber(line) && !isBold(labelOf(line));
    const isHeader = line.row > first && !hasNumber(line) && scoreOf(line, isTop) > (isTop ? 0 : 1);
    if (line.row === first || isHeader || isTop) {
      section = { delimiter, header: line, body: [], isUnknown: line.row !== first && !isHeader };
      tables.sections.push(section);
      continue;
    }
    const isAfterProse =
      tables.outside.at(-1) === above && line.cells.length !== section?.header.cells.length;
    const isProse = delimiter === "|" && (line.cells.length < 2 || isAfterProse);
    if (section && !isProse) section.body.push(alignWith(section.header, line));
    else tables.outside.push(line);
  }
  return tables;
}

/** Finds the header and the delimiter together: the pair that names the most columns. Null for a plain list. */
export function findTables(text: string): Tables | null {
  const [best] = DELIMITERS.map((delimiter) => ({ delimiter, ...firstHeader(text, delimiter) })).sort(
    (a, b) => b.score - a.score,
  );
  if (!best?.score) return null;
  return splitTables(readLines(text, best.delimiter, MOST_LINES), best.delimiter, best.row);
}

/** Lines of cells under no header that we know. Their columns go by their own titles, or else by number. */
export function findUntitledTable(text: string): Tables | null {
  for (const delimiter of ["\t", "|", ";", SPACES, ","]) {
    const lines = readLines(text, delimiter, MOST_LINES);
    const body = lines.filter(({ cells }) => cells.length > 1);
    const [top] = body;
    if (!top || body.length < 2 || body.length * 2 < lines.length) continue;
    const width = Math.max(...body.map(({ cells }) => cells.length));
    const header = hasNumber(top) ? { row: top.row, cells: Array.from({ length: width }, () => "") } : top;
    const sections = [{ delimiter, header, body: body.filter((line) => line !== header) }];
    return { sections, outside: lines.filter(({ cells }) => cells.length < 2) };
  }
  return null;
}

/** Whether reading stopped short of the end, or there are more items than a list may hold. */
export function isTooLong({ sections, outside }: Tables): boolean {
  const rows = sections.reduce((sum, { body }) => sum + body.length, 0);
  return rows > LIST_LIMITS.rows || rows + sections.length + outside.length >= MOST_LINES;
}
