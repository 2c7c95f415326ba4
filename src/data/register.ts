import { registerCombatSettings } from "./combat-settings.ts";
import { registerDenominationSetting } from "./denomination-setting.ts";
import { registerFormulaSetting } from "./formulas.ts";
import { weighSidebar } from "./item/derived.ts";
import { registerModels } from "./models.ts";
import { registerPartySetting } from "./party-setting.ts";
import { registerPoolSetting } from "./pool-setting.ts";
import { registerRulesetSetting } from "./ruleset-setting.ts";
import { registerUnitSetting } from "./unit-setting.ts";

export function registerData(): void {
  registerRulesetSetting();
  registerUnitSetting();
  registerFormulaSetting();
  registerPartySetting();
  registerPoolSetting();
  registerDenominationSetting();
  registerCombatSettings();
  registerModels();
  weighSidebar();
}
