import { parseRuleset } from "../exchange/ruleset.ts";
import { textKey } from "../id.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { RULESETS } from "../rules/ruleset/rulesets.ts";
import type { Ruleset } from "../rules/ruleset/types.ts";
import { onSetting, RULESET_LABELS, setting } from "./settings.ts";

/** A key of `CONFIG.PACKPACE.rulesets`, or `house` for the house rules. */
export type RulesetChoice = string;

export function rulesetChoices(): RulesetChoice[] {
  return [...Object.keys(CONFIG.PACKPACE.rulesets), "house"];
}

function labelOf(choice: RulesetChoice): string {
  return CONFIG.PACKPACE.rulesets[choice]?.label ?? (choice === "house" ? textKey("Ruleset.house") : choice);
}

export function rulesetName(choice: RulesetChoice): string {
  return game.i18n.localize(labelOf(choice));
}

/** Foundry parses a setting on every read, and every preparation of every actor asks. */
let active: Ruleset | undefined;

/** A macro can store anything in a setting, and a module can offer anything, so what is read is checked. */
export function findRuleset(choice: string): Outcome<{ ruleset: Ruleset }> {
  const { rulesets } = CONFIG.PACKPACE;
  if (Object.hasOwn(rulesets, choice)) return parseRuleset(rulesets[choice]?.ruleset);
  if (choice !== "house") return refuse("unknownRuleset", { name: String(choice) });
  // A migration leaves its stamp on what it has rewritten.
  const { migratedTo: _stamp, ...stored }: { migratedTo?: unknown } = setting("houseRules") ?? {};
  return foundry.utils.isEmpty(stored) ? refuse("noHouseRules") : parseRuleset(stored);
}

export function chosenRuleset(): Outcome<{ ruleset: Ruleset }> {
  return findRuleset(setting("ruleset"));
}

/** The world's ruleset, or `combined` while the one that is stored cannot be used. */
export function activeRuleset(): Ruleset {
  if (active) return active;
  const chosen = chosenRuleset();
  return (active = chosen.ok ? chosen.ruleset : RULESETS.combined);
}

export function followRuleset(): void {
  const forget = (): void => (active = undefined);
  onSetting("ruleset", forget);
  onSetting("houseRules", forget);
  Hooks.once("i18nInit", () => {
    for (const choice of rulesetChoices()) RULESET_LABELS[choice] = labelOf(choice);
    forget();
  });
}
