import {
  activeFormulas,
  DEFAULT_FORMULAS,
  FIGURE_NAMES,
  findFormulaFault,
  FORMULA_IDS,
  type Formulas,
} from "../../data/formulas.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { SYSTEM_ID, templatePath, textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { DIRECTIONS } from "../../rules/combat/checks.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { PackWindow } from "../windows.ts";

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

export class FormulaEditor extends PackWindow {
  static override DEFAULT_OPTIONS: object = {
    id: "pack-and-pace-formulas",
    tag: "form",
    classes: ["pp-formulas"],
    window: { title: textKey("Formulas.title") },
    position: { width: 520 },
    form: { handler: FormulaEditor.save },
    actions: { defaults: FormulaEditor.restoreDefaults },
  };

  static override PARTS: Record<string, { template: string }> = {
    form: { template: templatePath("combat/formulas") },
  };

  #draft: Formulas = activeFormulas();
  #fault: { id: string; message: string } | null = null;

  static async save(
    this: FormulaEditor,
    _event: Event,
    _form: HTMLElement,
    { object }: { object: object },
  ): Promise<void> {
    this.#draft = object as Formulas;
    const outcome = await setFormulas(this.#draft, { quiet: true });
    if (outcome.ok) return void this.close();
    this.#fault = { id: String(outcome.details?.id), message: describeRefusal(outcome) };
    await this.render();
    this.element.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }

  static async restoreDefaults(this: FormulaEditor): Promise<void> {
    [this.#draft, this.#fault] = [DEFAULT_FORMULAS, null];
    await this.render();
  }

  protected override async _prepareContext(): Promise<object> {
    return {
      rootId: this.id,
      names: FIGURE_NAMES.map((name) => `@${name}`).join(", "),
      directions: DIRECTIONS.map((value) => ({
        value,
        label: t(`Formulas.direction.${value}`),
        chosen: value === this.#draft.direction,
      })),
      formulas: FORMULA_IDS.map((id) => ({
        id,
        value: this.#draft[id],
        label: t(`Formulas.${id}.label`),
        hint: t(`Formulas.${id}.hint`),
        fault: this.#fault?.id === id && this.#fault.message,
      })),
    };
  }
}
