import { isRecord } from "../rules/is-record.ts";
import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";
import { PLAIN_COMBAT, RULESETS, usualNatureOf } from "../rules/ruleset/rulesets.ts";
import { faultAt } from "../rules/ruleset/shape.ts";
import { LOAD_STATES, type Ruleset, RULESET } from "../rules/ruleset/types.ts";
import { excerpt } from "./list.ts";

/** Whether an activity is named in the language file, and not by the table. */
export function isShippedActivity(id: string): boolean {
  return RULESETS.combined.turn.activities.some((activity) => activity.id === id);
}

/** A copy of sound rules, with the `usual` value of each field that they lack. */
function filledIn(given: unknown, usual: unknown): unknown {
  if (!isRecord(given) || !isRecord(usual)) return structuredClone(given === undefined ? usual : given);
  return Object.fromEntries(Object.keys(usual).map((key) => [key, filledIn(given[key], usual[key])]));
}

/** Older house rules take what they lack from the game whose words they use, but gain no stage of combat. */
function completed(given: Ruleset): Ruleset {
  const ruleset = filledIn(given, { ...RULESETS[given.vocabulary], combat: PLAIN_COMBAT }) as Ruleset;
  ruleset.turn.activities = ruleset.turn.activities.map((each) => ({ ...usualNatureOf(each.id), ...each }));
  return ruleset;
}

/** The first field that is sound in itself but not beside the others, and why. */
function findConflict({ abilities, scales, load, turn, creation }: Ruleset): Refusal | null {
  for (const [index, { upTo, state }] of load.bands.entries()) {
    const lighter = load.bands[index - 1];
    if (lighter && upTo <= lighter.upTo) return faultAt(`load.bands.${index}.upTo`, "ruleBandOrder");
    if (lighter && LOAD_STATES.indexOf(state) < LOAD_STATES.indexOf(lighter.state))
      return faultAt(`load.bands.${index}.state`, "ruleStateOrder");
  }
  if (creation.mostScore < creation.leastScore) return faultAt("creation.mostScore", "ruleScoreOrder");
  const unnamed = turn.activities.findIndex(({ id, name }) => !name && !isShippedActivity(id));
  if (unnamed >= 0) return faultAt(`turn.activities.${unnamed}.name`, "ruleName");
  const lists = { abilities, scales, "turn.activities": turn.activities.map(({ id }) => id) };
  for (const [field, values] of Object.entries<readonly string[]>(lists)) {
    const twin = values.findIndex((value, index) => values.indexOf(value) < index);
    if (twin >= 0) return faultAt(`${field}.${twin}`, "ruleTwin");
  }
  return null;
}

/** Checks a ruleset from outside, as data or as JSON. A refusal names the field in `details.field`. */
export function parseRuleset(input: unknown): Outcome<{ ruleset: Ruleset }> {
  let data = input;
  try {
    if (typeof input === "string") data = JSON.parse(input);
  } catch (error) {
    return refuse("notJson", { message: (error as Error).message });
  }
  const fault = RULESET(data, "");
  const field = excerpt(String(fault?.details?.field));
  if (fault) return field ? { ...fault, details: { ...fault.details, field } } : refuse("notARuleset");
  const ruleset = completed(data as Ruleset);
  return findConflict(ruleset) ?? { ok: true, ruleset };
}
