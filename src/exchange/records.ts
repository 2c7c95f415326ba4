import Papa from "papaparse";
import { type Heading, readHeading } from "./columns.ts";

/** One row of a table that is not blank. */
export interface Line {
  row: number;
  cells: string[];
  hasBadQuotes: boolean;
}

export interface Header {
  delimiter: string;
  row: number;
  headings: (Heading | null)[];
  /** How many of its cells name a column. */
  known: number;
}

const DELIMITERS: readonly string[] = ["\t", ",", ";", "|"];

/** How far down a header may be, below a title and notes. */
export const HEADER_DEPTH = 20;

/** The first `most` rows that hold anything but a ruled line. */
export function readLines(text: string, delimiter: string, most: number): Line[] {
  const lines: Line[] = [];
  let row = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    step({ data, errors }, parser) {
      row++;
      // After a delimiter and a space, Papa takes quotes for part of the text.
      const cells = data.map((cell) =>
        (/^ +".*" *$/s.test(cell) ? cell.trim().slice(1, -1).replaceAll('""', '"') : cell).trim(),
      );
      if (cells.some((cell) => /[^-=:+`]/.test(cell)))
        lines.push({ row, cells, hasBadQuotes: errors.length > 0 });
      if (lines.length >= most) parser.abort();
    },
  });
  return lines;
}

export function hasName({ headings }: Header): boolean {
  return headings.some((heading) => heading?.key === "name");
}

/** Finds the header and the delimiter together: the pair that names the most columns. Null for a plain list. */
export function findHeader(text: string): Header | null {
  const start = text.slice(0, 50_000);
  const candidates = DELIMITERS.flatMap((delimiter) =>
    readLines(start, delimiter, HEADER_DEPTH)
      // `Weight, 2 lb` is an item, though it starts with a column's name.
      .filter(
        ({ cells }) => cells.length > 1 && cells.some((cell, index) => index > 0 && !/^[\d.¼-¾]/.test(cell)),
      )
      .map(({ row, cells }) => {
        const headings = cells.map(readHeading);
        return { delimiter, row, headings, known: headings.filter(Boolean).length };
      }),
  );
  const isHeader = (header: Header): boolean =>
    hasName(header) ||
    header.headings.some((heading) => heading?.key === "mass" || heading?.key === "quantity");
  const rank = (header: Header): number => header.known + (hasName(header) ? 1000 : 0);
  return candidates.filter(isHeader).sort((a, b) => rank(b) - rank(a) || a.row - b.row)[0] ?? null;
}
