import { CONFIG } from "../core/globals.ts";

export interface Die {
  number: number;
  faces: number;
  formula: string;
  results: { result: number; active: boolean; discarded?: boolean }[];
  values: number[];
  total: number;
}

/** Gives one die's face. */
export type Throw = (faces: number) => number;

export const randomFace: Throw = (faces) => Math.ceil((1 - CONFIG.Dice.randomUniform()) * faces);

const FUNCTIONS = ["floor", "ceil", "round", "trunc", "abs", "sign", "sqrt", "pow", "min", "max"] as const;
const TOKEN = /\d*\.?\d+|d(?=[\d(])|k[hl]?|[a-z]+|\S/gi;

function rollDice(number: number, faces: number, modifier: string, kept: number, face: Throw): Die {
  if (number > 999) throw new Error("You may not evaluate a DiceTerm with more than 999 results");
  const results: Die["results"] = Array.from({ length: number }, () => ({
    result: face(faces),
    active: true,
  }));
  const ranked = results.toSorted((a, b) => (modifier === "kl" ? a.result - b.result : b.result - a.result));
  if (modifier)
    for (const each of ranked.slice(kept)) Object.assign(each, { active: false, discarded: true });
  const values = results.filter(({ active }) => active).map(({ result }) => result);
  const total = values.reduce((sum, value) => sum + value, 0);
  return {
    number,
    faces,
    formula: `${number}d${faces}${modifier && modifier + kept}`,
    results,
    values,
    total,
  };
}

/** Works out a formula by recursive descent, throwing its dice from left to right. */
export function evaluateFormula(formula: string, face: Throw): { total: number; dice: Die[] } {
  const tokens = formula
    .replace(/\[[^\]]*]/g, "")
    .toLowerCase()
    .match(TOKEN) ?? ["0"];
  const dice: Die[] = [];
  let at = 0;
  const take = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[at] ?? "") ? tokens[at++] : undefined;
  const fail = (): never => {
    throw new Error(`Unresolved term "${tokens[at] ?? ""}" in the formula "${formula}"`);
  };
  const number = (): number | undefined =>
    /^\.?\d/.test(tokens[at] ?? "") ? Number(tokens[at++]) : undefined;
  const list = (): number[] => {
    const values = [take("(") ? sum() : fail()];
    while (take(",")) values.push(sum());
    return take(")") ? values : fail();
  };
  const atom = (): number => {
    const name = take(...FUNCTIONS) as (typeof FUNCTIONS)[number] | undefined;
    if (name) return (Math[name] as (...values: number[]) => number)(...list());
    return number() ?? list()[0] ?? fail();
  };
  const term = (): number => {
    const sign = take("-", "+");
    if (sign) return sign === "-" ? 0 - term() : term();
    const count = tokens[at] === "d" ? 1 : atom();
    if (!take("d")) return count;
    const [faces, modifier = ""] = [atom(), take("k", "kh", "kl")];
    const die = rollDice(count, faces, modifier, (modifier ? number() : undefined) ?? 1, face);
    dice.push(die);
    return die.total;
  };
  const product = (): number => {
    let value = term();
    for (let op; (op = take("*", "/", "%"));)
      value = op === "*" ? value * term() : op === "/" ? value / term() : value % term();
    return value;
  };
  const sum = (): number => {
    let value = product();
    for (let op; (op = take("+", "-"));) value += op === "+" ? product() : -product();
    return value;
  };
  const total = sum();
  if (at < tokens.length) fail();
  if (!Number.isFinite(total)) throw new Error(`The formula "${formula}" did not produce a numeric result`);
  return { total, dice };
}
