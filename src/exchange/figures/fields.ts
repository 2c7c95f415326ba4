/** The labels that the books use, by what each means. `other` ones only show where the field before them ends. */
const LABELS = {
  armorClass: "AC|Armou?r Class",
  hitDice: "HD|Hit Dic?e",
  hitPoints: "HP|Hit Points",
  level: "LVL?|Level",
  attacks: String.raw`Attacks and Damage|(?:# ?|No\.? (?:of )?)?(?:Attacks?|Att|Atks?)|# ?AT`,
  damage: "Damage(?:/Attack)?|Dam|Dmg|D",
  movement: "MV|Move|Movement|Speed",
  ST: "ST",
  DX: "DX",
  IQ: "IQ",
  MA: "MA",
  other: String.raw`THAC[0O]|AAC|AB|adjDX|SV|Saves?(?: As)?|Saving Throws?|ML|Morale|AL|Alignment|XP|NA|No\.? Appearing|TT|Treasure(?: Type)?|S(?= ?[+-]\d)`,
} as const;

export type Label = keyof typeof LABELS;

/** A label with its value. The numbers are places in the text. */
export interface Field {
  label: Label;
  start: number;
  valueStart: number;
  end: number;
  /** On one line, and as `plainOf` spells it. */
  value: string;
}

/** A run of fields that follow one another. */
export interface Block {
  fields: Field[];
  isFantasyTrip: boolean;
  /** How many of its labels are ones that we read. */
  size: number;
  /** The labels that it should have, and has not. */
  lacks: string[];
  isEnough: boolean;
}

const KEYS = Object.keys(LABELS) as Label[];
const LABEL = new RegExp(
  String.raw`(?<![\p{L}\d#])(?:${KEYS.map((key) => `(${LABELS[key].replaceAll(" ", String.raw`\s`)})`).join("|")})(?!\p{L})(\.? ?[:=])?[\s|]{0,80}`,
  "giu",
);
const STARTS_VALUE = /^(?:[-+[]? ?[\d½¼]|(?:double\s)?near)/i;
/** No value is longer. No pattern reads further than this from a label, which keeps the time linear in the text. */
const LONGEST_VALUE = 300;
const MOST_FIELDS = 40;
const MOST_COLUMNS = 8;
/** A tab between the cells of a table, rather than one that indents a line or follows a label or a bullet. */
const CELL_TAB = /(?<=[^\s:•.]\t{0,8})\t(?=\t*\S)/g;

/** Mends what a PDF or a web page does to words: ligatures, words broken at a line's end, and Markdown's marks. */
export function mend(text: string): string {
  return text
    .replace(/\r\n?|[\f\v\u2028\u2029]/g, "\n")
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/\u00AD\n?|[\u200B\u2060\uFEFF]|(?![\n\t])\p{Cc}/gu, "")
    .replace(CELL_TAB, " | ")
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n(?: ?>(?= |\n))? ?/g, "\n")
    .replace(/(?<=\p{L}\p{Ll})(?<!\b(?:one|[Tt]wo|[Hh]alf|[Nn]on|self))[-‐]\n(?=\p{Ll})/gu, "")
    .replace(/(?<![\p{L}\d*_])([*_]{1,3})(?=[\p{L}#])([^*_\n]{1,200})\1/gu, "$2");
}

/** The text with one spelling of each quote, dash and times sign. Each character keeps its place. */
export function plainOf(text: string): string {
  return text
    .replace(/[‘’′´`]/g, "'")
    .replace(/[“”″]/g, '"')
    .replace(/[‐-―−]/g, "-")
    .replace(/×/g, "x")
    .replace(/⁄/g, "/");
}

/** Blanks what is in round brackets, so that a search finds only what is outside them. */
export function outsideBrackets(text: string): string {
  return text.replace(/\([^()]*\)/g, (inside) => `(${"_".repeat(inside.length - 2)})`);
}

/** Most labels are also plain words, so one counts only with a value after it, or with a capital at a clause's start. */
function* labelsIn(plain: string): Generator<Field> {
  let last: Label | undefined;
  for (const match of plain.matchAll(LABEL)) {
    const label = KEYS.find((_, at) => match[at + 1]) ?? "other";
    const word = match[KEYS.indexOf(label) + 1] ?? "";
    const [start, valueStart] = [match.index, match.index + match[0].length];
    const before = plain.slice(Math.max(0, start - 5), start);
    // Some books put no commas between the fields. These labels are no words, so they need none.
    const startsClause = /^(?:att|atks?|dmg)$/i.test(word) || /(?:^|[\n,;:|(])[ *•-]{0,3}$/.test(before);
    // The colon in `Swarm, 2 HD: AC 7` ends a name.
    const hasColon = !!match.at(-1) && !(label === "hitDice" && /\d $/.test(before));
    const hasValue = hasColon || STARTS_VALUE.test(plain.slice(valueStart, valueStart + 12));
    const isCapital = word !== word.toLowerCase();
    // In the row `1d4 Hit Points | 4`, the 4 is the next creature's Hit Dice.
    if (label === "hitPoints" && /\d $/.test(before) && match[0].includes("|")) continue;
    // `D` is damage only after the attacks. Elsewhere it is a saving throw, or Dexterity.
    if (word.length === 1 && label === "damage" && (last !== "attacks" || !startsClause)) continue;
    if (hasValue ? !(startsClause || isCapital || word.length === 2) : !(startsClause && isCapital)) continue;
    last = label;
    yield { label, start, valueStart, end: valueStart, value: "" };
  }
}

const SENTENCE_END = /[.!](?=\s\P{Ll}|\s?$)|[▶►•]|\n\n|\)(?<!\(_*\))/u;
/** A line goes on in the next if it ends with a joining word or sign, or if the next does not start a sentence. */
const LINE_END = /(?<![,/+&]|[^-]-|\b(?:x|or|and))\n(?![\p{Ll}\d([+]|-\d)/u;

/** How much of the text up to the next label is a value. A comma before that label shows that all of it is. */
function lengthOfValue(segment: string): number {
  const outside = outsideBrackets(segment.slice(0, LONGEST_VALUE));
  const sentence = outside.slice(0, SENTENCE_END.exec(outside)?.index);
  const isWhole = sentence.length === segment.length && /[,;]\s?$/.test(sentence);
  return isWhole ? sentence.length : (LINE_END.exec(sentence)?.index ?? sentence.length);
}

/** Between two fields there may be punctuation, and whole lines with labels that we do not know. */
function isLink(gap: string): boolean {
  return gap.length < 1000 && !/[\p{L}\d]/u.test(gap.replace(/^[\p{L} .%/|*-]{1,40}: ?\S.*\n/gmu, ""));
}

function blockOf(fields: Field[]): Block {
  const has = (...labels: Label[]): boolean => fields.some(({ label }) => labels.includes(label));
  const size = fields.filter(({ label }) => label !== "other").length;
  const scores = (["ST", "DX", "IQ", "MA"] as const).filter((label) => !has(label));
  if (scores.length <= 2)
    return { fields, isFantasyTrip: true, size, lacks: scores, isEnough: scores.length <= 1 && has("ST") };
  const needs = { AC: has("armorClass"), HD: has("hitDice", "level"), MV: has("movement") };
  const lacks = Object.entries(needs).flatMap(([label, isThere]) => (isThere ? [] : label));
  const isEnough = (needs.HD || has("hitPoints")) && (needs.AC || size >= 3);
  return { fields, isFantasyTrip: false, size, lacks, isEnough };
}

/** The blocks of a mended text, whole or not. A label that comes again starts the next one. */
export function findBlocks(text: string): Block[] {
  const plain = plainOf(text);
  // A lone label in brackets, as in `HD 2 (hp 9)`, is a remark on the field before it.
  const fields = [...labelsIn(plain)].filter(({ start }, at, all) => {
    const after = plain.slice(start, Math.min(start + 60, all[at + 1]?.start ?? Infinity));
    const isInner = /\([^()]*$/.test(plain.slice(all[at - 1]?.start ?? 0, start).slice(-60));
    return !(isInner && /^[^()]*\)/.test(after));
  });
  const runs: Field[][] = [];
  for (const [at, field] of fields.entries()) {
    field.end += lengthOfValue(plain.slice(field.valueStart, fields[at + 1]?.start));
    const [last, run = []] = [fields[at - 1], runs.at(-1)];
    const isRepeated = field.label !== "other" && run.some(({ label }) => label === field.label);
    if (!last || isRepeated || run.length === MOST_FIELDS || !isLink(plain.slice(last.end, field.start))) {
      // What seemed the end of the last value is the name of this block.
      const name =
        last?.end === field.start && /[\n,;][^\n,;]+\n?$/.exec(plain.slice(last.valueStart, last.end));
      if (name) last.end = last.valueStart + name.index;
      runs.push([]);
    }
    runs.at(-1)?.push(field);
  }
  for (const field of fields)
    field.value = plain
      .slice(field.valueStart, field.end)
      .replaceAll("\n", " ")
      .replace(/[\s,;|]+$/, "");
  return runs.map(blockOf);
}

/** How many creatures a block has a column for. It takes two rows with bars to make a table. */
export function figureColumnsOf(fields: Field[]): number {
  const [, second = 1] = fields.map(({ value }) => value.split("|").length).sort((a, b) => b - a);
  return Math.min(MOST_COLUMNS, second);
}

/** A field's value in a table's column, or all of it. A cell that is blank, or says "same", has the value to its left. */
export function valueIn(field: Field | undefined, column: number | null): string {
  if (!field || column === null) return field?.value ?? "";
  const cells = field.value.split("|", column + 1).map((cell) => cell.trim());
  return cells.findLast((cell) => !/^[ -]*(?:same[ -]*)?$/i.test(cell)) ?? "";
}
