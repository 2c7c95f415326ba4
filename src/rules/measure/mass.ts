import { type Outcome, refuse } from "../refusal.ts";
import { parseNumber, plainDigits } from "./parse-number.ts";

export type MassUnit = "lb" | "oz" | "kg" | "g";

const KILOGRAMS_PER_POUND = 0.45359237;
const UNITS_PER_POUND: Record<MassUnit, number> = {
  lb: 1,
  oz: 16,
  kg: KILOGRAMS_PER_POUND,
  g: KILOGRAMS_PER_POUND * 1000,
};

const SPELLINGS: readonly (readonly [RegExp, MassUnit])[] = [
  [/^(#|lbs?|pounds?)\.?$/, "lb"],
  [/^(oz|ounces?)\.?$/, "oz"],
  [/^(kgs?|kilos?|kilogram(me)?s?)\.?$/, "kg"],
  [/^(g|gram(me)?s?)\.?$/, "g"],
];

/** A unit's name. The `e` of `1e-3` is not one. */
const UNIT_NAME = /(#|(?!e[+-]?\d)\p{L}+\.?)/u;

export function parseMassUnit(text: string): MassUnit | null {
  const name = plainDigits(text);
  return SPELLINGS.find(([spelling]) => spelling.test(name))?.[1] ?? null;
}

export function fromPounds(pounds: number, unit: MassUnit): number {
  return pounds * UNITS_PER_POUND[unit];
}

/** Reads `½`, `0,5`, `3#`, `200 g` or `1 lb 8 oz` as pounds. A bare number is in `defaultUnit`. */
export function parseMass(text: string, defaultUnit: MassUnit = "lb"): Outcome<{ pounds: number }> {
  const parts = plainDigits(String(text)).split(UNIT_NAME);
  if (parts.length > 1 && parts.pop() !== "") return refuse("notAMass", { text });
  let pounds = 0;
  for (let index = 0; index < parts.length; index += 2) {
    const amount = parseNumber(parts[index] ?? "");
    if (!amount.ok)
      return amount.reason === "notANumber" ? refuse("notAMass", { text }) : { ...amount, details: { text } };
    if (amount.value < 0) return refuse("negativeMass", { text });
    const name = parts[index + 1] ?? defaultUnit;
    const unit = parseMassUnit(name);
    if (!unit) return refuse("unknownUnit", { text, unit: name });
    pounds += amount.value / UNITS_PER_POUND[unit];
  }
  return { ok: true, pounds };
}

/** The fewest decimals, from two, at which `amount` is not shown as equal to a mark that it is not on. */
export function decimalsApart(amount: number, marks: readonly number[]): number {
  const blurs = (decimals: number): boolean =>
    marks.some(
      (mark) => Math.abs(mark - amount) > 1e-9 && mark.toFixed(decimals) === amount.toFixed(decimals),
    );
  let decimals = 2;
  while (decimals < 9 && blurs(decimals)) decimals++;
  return decimals;
}
