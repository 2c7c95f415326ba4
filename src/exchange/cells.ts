import * as v from "valibot";
import { LIMITS } from "../rules/limits.ts";
import { type MassUnit, parseMass } from "../rules/measure/mass.ts";
import { parseCount, parseNumber } from "../rules/measure/parse-number.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { valueOfCell } from "./fields.ts";
import { type CoinsByWord, withoutThousandsComma } from "./prices.ts";

export interface Units {
  /** That of a mass that names none. */
  unit: MassUnit;
  coins: CoinsByWord;
}

/** Reads a cell that is not blank. */
export type Reader = (text: string, units: Units) => Outcome<{ value: unknown }>;

export function found<Value>(value: Value): { ok: true; value: Value } {
  return { ok: true, value };
}

/** Drops case, spaces and punctuation, so that `Two-handed` and `twoHanded` are one word. */
function squash(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

function within(value: number, min: number, max: number): Outcome<{ value: number }> {
  return value >= min && value <= max ? found(value) : refuse("outOfRange", { value, min, max });
}

export function readMass(text: string, { unit }: Pick<Units, "unit">): Outcome<{ value: number }> {
  // Those who write `lb` write decimals with a point.
  const mass = parseMass(/lbs?\.?$/i.test(text) ? withoutThousandsComma(text) : text, unit);
  return mass.ok ? within(mass.pounds, 0, LIMITS.amount) : mass;
}

export function readCount(
  text: string,
  min: number = 0,
  max: number = LIMITS.amount,
): Outcome<{ value: number }> {
  const count = parseCount(text.replace(/^[x×]|(?:[x×]|pcs\.?)$/i, ""));
  return count.ok ? within(count.value, min, max) : count;
}

export function readPenalty(text: string): Outcome<{ value: number }> {
  const penalty = parseNumber(text);
  if (!penalty.ok) return penalty;
  const { value } = penalty;
  return Number.isInteger(value) && value <= 0
    ? within(value, -LIMITS.amount, 0)
    : refuse("notAPenalty", { text });
}

export function readFlag(text: string): Outcome<{ value: boolean }> {
  if (/^(y|yes|t|true|1|x|✓|✔)$/i.test(text)) return found(true);
  return /^(n|no|f|false|0)$/i.test(text) ? found(false) : refuse("notYesOrNo", { text });
}

/** Takes each value by its own name, or by a spelling that its pattern matches. */
export function oneOf<Value extends string>(
  spellings: Record<Value, string>,
): (text: string) => Outcome<{ value: Value }> {
  const values = Object.keys(spellings) as Value[];
  const patterns = values.map((value) => new RegExp(`^(${value}|${spellings[value] || value})s?$`));
  return (text) => {
    const word = squash(text);
    const value = values[patterns.findIndex((pattern) => pattern.test(word))];
    return value ? found(value) : refuse("notAChoice", { text, choices: values.join(", ") });
  };
}

export function readImage(text: string): Outcome<{ value: string }> {
  const isImage = /^data:image\/|\.(a?png|avif|bmp|gif|jpe?g|svg|tiff|webp)(\?|$)/i.test(text);
  return isImage ? found(text) : refuse("notAnImage", { text });
}

export function readEffects(text: string): Outcome<{ value: object[] }> {
  const effects = valueOfCell(text);
  return v.is(v.array(v.object({ name: v.string() })), effects) ? found(effects) : refuse("notEffects");
}

/** Parts `1d8 + 1 crushing` into the formula and the words after it. */
export function splitDamage(text: string): { formula: string; rest: string } {
  const end = /(?<=[\d)\]]|\dd)(?:[ ,;]+(?=\p{L}(?!\d)|\()| ?\/ ?(?=\d*d\d))/iu.exec(text.slice(0, 200));
  const formula = text.slice(0, end?.index);
  const isClosed = formula.split(/[([{]/).length === formula.split(/[)\]}]/).length;
  return end && isClosed
    ? { formula, rest: text.slice(end.index + end[0].length) }
    : { formula: text, rest: "" };
}

/** Older games write `2d+1` for six-sided dice, and `2-8` for 2d4, which Foundry would take for a subtraction. */
export function inFoundryDice(formula: string): string {
  const [, low = 0, high = 0] = /^(\d{1,2})[-–](\d{1,3})$/.exec(formula)?.map(Number) ?? [];
  if (low < 1 || high <= low) return formula.replace(/^(\d+d)(?=$|[ +-])/i, "$&6");
  return high % low === 0 ? `${low}d${high / low}` : `1d${high - low + 1} + ${low - 1}`;
}

/** A description is stored as HTML, so plain text is escaped, and each of its lines is a paragraph. */
export function toHtml(text: string): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return `<p>${escaped.replaceAll("\n", "</p><p>")}</p>`;
}

/** The text that `toHtml` would turn into this HTML, if there is one. */
export function toPlainText(html: string): string | null {
  const lines = html.slice("<p>".length, -"</p>".length).replaceAll("</p><p>", "\n");
  const text = lines.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&").trim();
  return text && toHtml(text) === html ? text : null;
}

/** What a spreadsheet would run as a formula. It is exported behind an apostrophe, which importing takes off. */
export const FORMULA: RegExp = /^'*[=+\-@\t\r]/;

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
