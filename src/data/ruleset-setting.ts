import { SYSTEM_ID } from "../id.ts";
import { type RulesetId, RULESETS } from "../rules/ruleset/rulesets.ts";
import type { Ruleset } from "../rules/ruleset/types.ts";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.ruleset": RulesetId;
  }
}

/** Foundry parses a setting on every read, and every preparation of every actor asks. */
let active: Ruleset | undefined;

export function activeRuleset(): Ruleset {
  return (active ??= RULESETS[game.settings.get(SYSTEM_ID, "ruleset")] ?? RULESETS.combined);
}

export function registerRulesetSetting(): void {
  game.settings.register(SYSTEM_ID, "ruleset", {
    name: "PACKPACE.Settings.ruleset.name",
    hint: "PACKPACE.Settings.ruleset.hint",
    scope: "world",
    config: true,
    type: String,
    choices: {
      combined: "PACKPACE.Ruleset.combined",
      hex: "PACKPACE.Ruleset.hex",
      barsoom: "PACKPACE.Ruleset.barsoom",
      metric: "PACKPACE.Ruleset.metric",
    },
    default: "combined",
    onChange: () => {
      active = undefined;
      Hooks.callAll("packAndPace.rulesChanged");
    },
  });
}
