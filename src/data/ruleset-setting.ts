import { parseRuleset } from "../exchange/ruleset.ts";
import { SYSTEM_ID, textKey } from "../id.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { type RulesetId, RULESETS } from "../rules/ruleset/rulesets.ts";
import type { Ruleset } from "../rules/ruleset/types.ts";

export type RulesetChoice = RulesetId | "house";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.ruleset": RulesetChoice;
    "pack-and-pace.houseRules": typeof Object;
  }
}

export const RULESET_IDS = Object.keys(RULESETS) as RulesetId[];
export const RULESET_CHOICES: readonly RulesetChoice[] = [...RULESET_IDS, "house"];

/** Foundry parses a setting on every read, and every preparation of every actor asks. */
let active: Ruleset | undefined;

/** A macro can store anything in a setting, so what is read is checked. */
export function findRuleset(choice: string): Outcome<{ ruleset: Ruleset }> {
  const id = RULESET_IDS.find((each) => each === choice);
  if (id) return { ok: true, ruleset: RULESETS[id] };
  if (choice !== "house") return refuse("unknownRuleset", { name: String(choice) });
  // A migration leaves its stamp on what it has rewritten.
  const { migratedTo: _stamp, ...stored } = (game.settings.get(SYSTEM_ID, "houseRules") ?? {}) as {
    migratedTo?: unknown;
  };
  return foundry.utils.isEmpty(stored) ? refuse("noHouseRules") : parseRuleset(stored);
}

export function chosenRuleset(): Outcome<{ ruleset: Ruleset }> {
  return findRuleset(game.settings.get(SYSTEM_ID, "ruleset"));
}

/** The world's ruleset, or `combined` while the one that is stored cannot be used. */
export function activeRuleset(): Ruleset {
  if (active) return active;
  const chosen = chosenRuleset();
  return (active = chosen.ok ? chosen.ruleset : RULESETS.combined);
}

function onChange(): void {
  active = undefined;
  Hooks.callAll("packAndPace.rulesChanged");
}

export function registerRulesetSetting(): void {
  const choices = Object.fromEntries(RULESET_CHOICES.map((id) => [id, textKey(`Ruleset.${id}`)]));
  game.settings.register(SYSTEM_ID, "ruleset", {
    name: textKey("Settings.ruleset.name"),
    hint: textKey("Settings.ruleset.hint"),
    scope: "world",
    config: true,
    type: String,
    choices,
    default: "combined",
    onChange,
  });
  game.settings.register(SYSTEM_ID, "houseRules", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange,
  });
}
