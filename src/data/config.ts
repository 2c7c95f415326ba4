import { textKey } from "../id.ts";
import { type RulesetId, RULESETS } from "../rules/ruleset/rulesets.ts";
import type { Ruleset } from "../rules/ruleset/types.ts";

export interface OfferedRuleset {
  /** A language key, or the name itself. */
  label: string;
  /** A few words for the welcome window, likewise. */
  hint?: string;
  ruleset: Ruleset;
}

declare global {
  /** What modules can add to, in their `init` hook. Each layer declares its own part. */
  interface PackAndPaceConfig {
    rulesets: Record<string, OfferedRuleset>;
  }

  interface CONFIG {
    PACKPACE: PackAndPaceConfig;
  }
}

export function shippedRulesets(): Record<string, OfferedRuleset> {
  const ids = Object.keys(RULESETS) as RulesetId[];
  return Object.fromEntries(
    ids.map((id) => [
      id,
      { label: textKey(`Ruleset.${id}`), hint: textKey(`Welcome.About.${id}`), ruleset: RULESETS[id] },
    ]),
  );
}
