import { activeFormulas, DEFAULT_FORMULAS, findFormulaFault, type Formulas } from "../../data/formulas.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { report } from "../../notify.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** For the GM: changes some of the formulas, or none of them if one is faulty. */
export async function setFormulas(changes: Partial<Formulas>, { quiet = false } = {}): Promise<Outcome> {
  const formulas = { ...activeFormulas(), ...changes };
  const unknown = Object.keys(changes).find((id) => !(id in DEFAULT_FORMULAS));
  if (!game.user.isGM) return report(refuse("gmOnly"));
  if (unknown)
    return report(refuse("unknownFormula", { id: unknown, ids: Object.keys(DEFAULT_FORMULAS).join(", ") }));
  const fault = findFormulaFault(formulas);
  if (fault) {
    const details = {
      id: fault.id,
      label: t(`Formulas.${fault.id}.label`),
      message: describeRefusal(fault.refusal),
    };
    return quiet ? refuse("badFormula", details) : report(refuse("badFormula", details));
  }
  await game.settings.set(SYSTEM_ID, "formulas", formulas);
  return { ok: true };
}
