import { parseRuleset } from "../../exchange/ruleset.ts";
import { describeRefusal, t, textIfAny } from "../../i18n.ts";
import type { Outcome, Refusal } from "../../rules/refusal.ts";
import { RULESETS } from "../../rules/ruleset/rulesets.ts";
import { type Ruleset, usesMeters } from "../../rules/ruleset/types.ts";

/** A ruleset being edited. It has a ruleset's shape, but a field holds whatever was typed into it. */
export type RulesetDraft = Ruleset;

export function activityLabel({ id, name }: RulesetDraft["turn"]["activities"][number]): string {
  return name ?? textIfAny(`Activity.${id}`) ?? id;
}

/** The name of the table row that a path is in, if any. */
export function rowLabel(path: string, draft?: RulesetDraft): string | undefined {
  const [, table, row = "", key] = path.split(".");
  const number = Number(row) + 1;
  if (table === "overburdened") return t("HouseRules.beyond");
  if (table === "rows") return textIfAny(`HouseRules.Row.${row}`);
  if (!row) return undefined;
  if (table === "bands") return t("HouseRules.band", { number });
  if (table !== "activities") return undefined;
  const activity = draft?.turn.activities[number - 1];
  if (!activity) return t("HouseRules.activity", { number });
  return key === "name" ? t("HouseRules.ownActivity") : activityLabel(activity);
}

/** What the editor calls the field at a path. Only a file can have one that it has no name for. */
export function titleOf(path: string, draft?: RulesetDraft): string {
  const key = `HouseRules.Field.${path
    .replace(/\.\d+$/, "")
    .split(".")
    .at(-1)}`;
  const label = textIfAny(key);
  if (!label) return path;
  const row = rowLabel(path, draft);
  return row ? t("HouseRules.ofRow", { row, label }) : label;
}

export function describeFault(refusal: Refusal, draft?: RulesetDraft): string {
  const path = refusal.details?.field;
  if (path === undefined || refusal.reason === "ruleUnknown") return describeRefusal(refusal);
  return describeRefusal({
    ...refusal,
    details: { ...refusal.details, field: titleOf(String(path), draft) },
  });
}

/** A field that the other choices leave unused is not shown. */
export function isShown(path: string, { scales, turn }: RulesetDraft): boolean {
  if (/^metric\.|\.fraction$/.test(path)) return usesMeters({ scales });
  if (path.startsWith("turn.thirds")) return turn.kind === "thirds";
  return !path.startsWith("turn.distanceLimits") || turn.kind !== "thirds";
}

/** Checks a draft. A bad entry in a field that is not shown cannot be mended, so it gives way to the usual value. */
export function checkHouseRules(draft: RulesetDraft): Outcome<{ ruleset: Ruleset }> {
  const checked = parseRuleset(draft);
  const path = checked.ok ? "" : String(checked.details?.field);
  if (isShown(path, draft)) return checked;
  const { getProperty, setProperty } = foundry.utils;
  const usual = [RULESETS.combined, RULESETS.hex].map((each) => getProperty(each, path));
  const mended = structuredClone(draft);
  // Only the carrying fraction of an added band has no usual value.
  setProperty(mended, path, usual.find((value) => value !== undefined) ?? 0);
  return checkHouseRules(mended);
}
