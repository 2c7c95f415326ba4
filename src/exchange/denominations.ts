import * as v from "valibot";
import { type Denomination, worthOf } from "../rules/money.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";

/** The search for exact change grows with the number of denominations. */
export const MOST_DENOMINATIONS = 20;

const word = v.pipe(v.string(), v.trim(), v.nonEmpty());
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));

const DENOMINATION = v.object({
  name: word,
  abbreviation: word,
  value: v.pipe(
    amount,
    v.check((value) => worthOf(value, 1) > 0),
  ),
  mass: amount,
  img: v.optional(word),
  description: v.optional(v.string()),
});

const UNIQUE: Record<string, (denomination: Denomination) => string | number> = {
  name: ({ name }) => name.toLowerCase(),
  abbreviation: ({ abbreviation }) => abbreviation.toLowerCase(),
  value: ({ value }) => worthOf(value, 1),
};

/** Checks a list of denominations, and puts it in order from small to large. */
export function parseDenominations(list: unknown): Outcome<{ denominations: Denomination[] }> {
  if (!Array.isArray(list) || list.length === 0 || list.length > MOST_DENOMINATIONS)
    return refuse("badDenominations", { limit: MOST_DENOMINATIONS });
  const denominations: Denomination[] = [];
  for (const [index, entry] of list.entries()) {
    const parsed = v.safeParse(DENOMINATION, entry);
    if (!parsed.success)
      return refuse("badDenomination", {
        number: index + 1,
        field: v.getDotPath(parsed.issues[0]) ?? "name",
      });
    for (const [field, keyOf] of Object.entries(UNIQUE)) {
      const twin = denominations.find((other) => keyOf(other) === keyOf(parsed.output));
      if (twin) return refuse("sameDenomination", { name: parsed.output.name, other: twin.name, field });
    }
    denominations.push(parsed.output);
  }
  return { ok: true, denominations: denominations.sort((a, b) => a.value - b.value) };
}
