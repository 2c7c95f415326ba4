import { type Refusal, refuse } from "../../rules/refusal.ts";
import { toHtml } from "../cells.ts";
import { error, excerpt, type Problem, warning } from "../list.ts";
import { type Converted, fromFantasyTrip, fromOldSchool, type Take } from "./convert.ts";
import {
  type Block,
  figureColumnsOf,
  type Field,
  findBlocks,
  type Label,
  mend,
  plainOf,
  valueIn,
} from "./fields.ts";
import { columnNames, headingIn } from "./heading.ts";

/** Past either of these a text is refused whole. */
export const FIGURE_LIMITS = { characters: 1_000_000, figures: 500 } as const;
const MOST_ATTACKS = 20;

export interface NaturalItem {
  name: string;
  type: "weapon" | "armor";
  sort?: number;
  system: { natural: true; damage?: string; quantity?: number; protection?: number };
}

/** Data for `Actor.create`. What the block does not say is left out, and so takes its default. */
export interface FigureData {
  name: string;
  type: "creature";
  system: Pick<Converted, "abilities" | "baseMa"> & {
    hp?: { value: number; max: number };
    attacks: number;
    details: { level?: number; biography: string };
  };
  items: NaturalItem[];
}

export interface FigureList {
  figures: FigureData[];
  problems: Problem[];
}

/** The names for what a block leaves unnamed. These are for a caller that has no world, whose language gives its own. */
const DEFAULT_NAMES = { figure: "Foe", weapon: "Attack", armor: "Natural armor" };
type Names = typeof DEFAULT_NAMES;

/** A creature's part of the text. Its own words, without its name, lie between `from` and `to`. */
interface Entry extends Block {
  /** Blank if none was found. */
  name: string;
  /** The words above the name, which only the first block takes as its own. */
  lead: string;
  from: number;
  to: number;
  /** Null unless the block is a table with a column for each of several creatures. */
  column: number | null;
}

/** Whether a text starts with a stat block of three fields or more, which no line of gear is likely to have. */
export function hasStatBlock(text: string): boolean {
  const blocks = findBlocks(mend(text.slice(0, 20_000)));
  return blocks.some(({ isEnough, size }) => isEnough && size >= 3);
}

/** Joins the lines that the edge of a column broke, and drops those with no word in them. */
function paragraphsOf(text: string): string[] {
  const joined = text.replace(
    /(?<=[^\n])\n(?=[\p{Ll}(])|(?<=\p{Ll})\n(?=\d+ \p{Ll})|(?<=[,+×]|\b(?:x|or|and|of|the|DC))\n(?!\n)/gu,
    " ",
  );
  const lines = joined.split("\n").map((line) => line.replace(/^[\s.,;:)|]+|[,;]? ?$/g, ""));
  return lines.filter((line) => /[\p{L}\d]/u.test(line));
}

/** A figure goes through its weapons in their order, and strikes with each as often as its quantity. */
function itemsOf({ attacks, protection }: Converted, names: Names): NaturalItem[] {
  const weapons = attacks.slice(0, MOST_ATTACKS).map(({ name, damage, count }, at): NaturalItem => ({
    name: excerpt(name).replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()) || names.weapon,
    type: "weapon",
    sort: at + 1,
    system: { natural: true, damage, quantity: count || 1 },
  }));
  const armor: NaturalItem = { name: names.armor, type: "armor", system: { natural: true, protection } };
  return protection > 0 ? [...weapons, armor] : weapons;
}

function entriesOf(text: string, blocks: Block[]): Entry[] {
  const headings = blocks.map((block, at) => {
    const offset = blocks[at - 1]?.fields.at(-1)?.end ?? 0;
    const before = text.slice(offset, block.fields[0]?.start);
    const { name, start, end } = headingIn(before);
    return { ...block, name, before, start: offset + start, from: offset + end };
  });
  return headings.flatMap(({ before, start, ...heading }, at): Entry[] => {
    const [lead, to] = [at === 0 ? text.slice(0, start) : "", headings[at + 1]?.start ?? text.length];
    const columns = figureColumnsOf(heading.fields);
    const names = columns > 1 ? columnNames(heading.name, before, columns) : [heading.name];
    return names.map((name, column) => ({ ...heading, name, lead, to, column: columns > 1 ? column : null }));
  });
}

/** Converts an entry. `rest` is its text without the fields that were understood. */
function read(entry: Entry, text: string, warn: (refusal: Refusal) => void): Converted & { rest: string } {
  const { name, fields, from, to, column } = entry;
  const understood: [start: number, end: number][] = [];
  const fieldOf = (label: Label): Field | undefined => fields.find((each) => each.label === label);
  const valueOf = (label: Label): string => valueIn(fieldOf(label), column);
  const take: Take = (label, pattern) => {
    const [field, value] = [fieldOf(label), valueOf(label)];
    if (!field) return null;
    const match = pattern.exec(value);
    const left = match ? value.slice(match.index + match[0].length) : "";
    const details = { name, text: excerpt(text.slice(field.start, field.valueStart) + value) };
    if (!match) warn(refuse("unreadField", details));
    else if (/^[* ]*(?:[/,|-]|to|or| ) ?\d+(?![\dd])/.test(left)) warn(refuse("severalValues", details));
    // A field that says more than we took goes to the biography whole, unless the rest is a clause of its own.
    else if (/^(?:$|[,;] ?\p{L})/u.test(left) && match.index === 0 && !match[0].includes("*"))
      understood.push([field.start, left ? field.valueStart + match[0].length + 1 : field.end]);
    return match && match.slice(1);
  };
  const prose = plainOf(paragraphsOf(text.slice(fields[0]?.start, to).slice(0, 3000)).join("\n"));
  const converted = entry.isFantasyTrip ? fromFantasyTrip(take, prose) : fromOldSchool(take, valueOf);
  const isInField = (at: number): boolean => fields.some(({ start, end }) => start < at && at < end);
  const own = text.slice(from, to).replace(/\n/g, (gap, at: number) => (isInField(from + at) ? " " : gap));
  // A table stays whole, since its rows hold the other creatures too.
  const cuts = column === null ? understood.sort(([a], [b]) => b - a) : [];
  const rest = cuts.reduce((left, [start, end]) => left.slice(0, start - from) + left.slice(end - from), own);
  return { ...converted, rest };
}

function systemOf(converted: Converted, paragraphs: string[]): FigureData["system"] {
  const { abilities, hitPoints, level, baseMa, count } = converted;
  const biography = paragraphs.length > 0 ? toHtml(paragraphs.join("\n")) : "";
  const max = hitPoints === undefined ? undefined : Math.max(1, Math.floor(hitPoints));
  const [hp, attacks] = [max && { value: max, max }, Math.min(count, MOST_ATTACKS)];
  // The round trip drops the fields that are undefined.
  return JSON.parse(JSON.stringify({ abilities, hp, baseMa, attacks, details: { level, biography } }));
}

function refused(refusal: Refusal): FigureList {
  return { figures: [], problems: [error(null, refusal)] };
}

/** Reads stat blocks, in the form of the Fantasy Trip or of an old-school game, as creatures. */
export function parseFigures(pasted: string, names: Names = DEFAULT_NAMES): FigureList {
  if (typeof pasted !== "string") return refused(refuse("blockNotText"));
  if (pasted.length > FIGURE_LIMITS.characters) return refused(refuse("blocksTooLong", FIGURE_LIMITS));
  const text = mend(pasted);
  const blocks = findBlocks(text);
  const whole = blocks.filter(({ isEnough }) => isEnough);
  const entries = entriesOf(text, whole.slice(0, FIGURE_LIMITS.figures + 1));
  if (entries.length > FIGURE_LIMITS.figures) return refused(refuse("blocksTooLong", FIGURE_LIMITS));
  const lacking = ({ fields, lacks }: Block): Refusal =>
    refuse("partOfBlock", {
      text: excerpt(text.slice(fields[0]?.start, fields.at(-1)?.end).trim()),
      labels: lacks.join(", "),
    });
  const parts = blocks.filter(({ isEnough, size }) => !isEnough && size > 1).slice(0, FIGURE_LIMITS.figures);
  if (entries.length === 0) return refused(parts[0] ? lacking(parts[0]) : refuse("noStatBlock"));

  const problems: Problem[] = [];
  const warn = (refusal: Refusal): number => problems.push(warning(null, refusal));
  const figures = entries.map((entry, at): FigureData => {
    const name = entry.name || names.figure;
    const converted = read({ ...entry, name }, text, warn);
    if (!entry.name) warn(refuse("unnamedBlock", { number: at + 1, name }));
    if (entry.lacks.length > 0) warn(refuse("blockLacks", { name, labels: entry.lacks.join(", ") }));
    if (!converted.attacks.some(({ damage }) => damage)) warn(refuse("noDamageInBlock", { name }));
    const system = systemOf(converted, paragraphsOf(`${entry.lead}\n${converted.rest}`));
    return { name, type: "creature", system, items: itemsOf(converted, names) };
  });
  for (const part of parts) warn(lacking(part));
  return { figures, problems };
}
