import { activeFormulas, defaultFormulas, findFormulaFault } from "../../data/formulas.ts";
import { saveSetting } from "../../data/settings.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { report } from "../../notify.ts";
import { type Formulas, ownFormulas, SHIPPED_FORMULAS } from "../../rules/combat/formulas.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** For the GM: changes some of the formulas, or none of them if one is faulty. */
export async function setFormulas(
  changes: Partial<Formulas> = {},
  options: { quiet?: boolean } = {},
): Promise<Outcome> {
  const { quiet } = options;
  const formulas = { ...activeFormulas(), ...changes };
  const defaults = defaultFormulas();
  const unknown = Object.keys(changes).find((id) => !Object.hasOwn(defaults, id));
  if (!game.user.isGM) return report(refuse("gmOnly"));
  if (unknown)
    return report(refuse("unknownFormula", { id: unknown, ids: Object.keys(defaults).join(", ") }));
  const fault = findFormulaFault(formulas);
  if (fault) {
    const details = {
      id: fault.id,
      label: t(`Formulas.${fault.id}.label`),
      message: describeRefusal(fault.refusal),
    };
    return quiet ? refuse("badFormula", details) : report(refuse("badFormula", details));
  }
  return report(await saveSetting("formulas", ownFormulas(formulas, defaults)));
}

/** Format 1 stored every formula once one was changed, and its defaults would now hide those of the ruleset. */
export async function forgetFormat1Defaults(): Promise<void> {
  const stored = game.settings.get(SYSTEM_ID, "formulas");
  const own = ownFormulas({ ...SHIPPED_FORMULAS.threeDice, ...stored }, SHIPPED_FORMULAS.threeDice);
  if (Object.keys(own).length !== Object.keys(stored).length)
    await game.settings.set(SYSTEM_ID, "formulas", own);
}
