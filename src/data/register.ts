import { followInitiative } from "./formulas.ts";
import { weighSidebar } from "./item/derived.ts";
import { registerModels } from "./models.ts";
import { followRuleset } from "./ruleset-setting.ts";
import { registerSettings } from "./settings.ts";

export function registerData(): void {
  registerSettings();
  followRuleset();
  followInitiative();
  registerModels();
  weighSidebar();
}
