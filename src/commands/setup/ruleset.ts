import { chosenRuleset, findRuleset, type RulesetChoice } from "../../data/ruleset-setting.ts";
import { saveSetting } from "../../data/settings.ts";
import { parseRuleset } from "../../exchange/ruleset.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** Puts a ruleset into play: one that is there already, by its id, or house rules, as data. */
export async function setRuleset(ruleset: RulesetChoice | object): Promise<Outcome> {
  if (!game.user.can("SETTINGS_MODIFY")) return report(refuse("mayNotConfigure"));
  const isId = typeof ruleset === "string";
  const checked = isId ? findRuleset(ruleset) : parseRuleset(ruleset);
  if (!checked.ok) return report(checked);
  const saved = isId ? checked : await saveSetting("houseRules", checked.ruleset);
  return report(saved.ok ? await saveSetting("ruleset", isId ? ruleset : "house") : saved);
}

/** Tells the GM if the world is not playing by the ruleset that is stored, and why. */
export function reportBrokenRuleset(): void {
  const chosen = chosenRuleset();
  if (!chosen.ok && game.user.isGM)
    notify("warn", t("HouseRules.fallback", { cause: describeRefusal(chosen) }), { permanent: true });
}
