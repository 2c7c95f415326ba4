import { setFormulas } from "../../commands/setup/formulas.ts";
import { activeFormulas, defaultFormulas, FIGURE_NAMES, FORMULA_IDS } from "../../data/formulas.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { DIRECTIONS } from "../../rules/combat/checks.ts";
import type { Formulas } from "../../rules/combat/formulas.ts";
import { optionsOf } from "../dom.ts";
import { PackWindow, windowPart } from "../windows.ts";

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

  static override PARTS = { form: windowPart("combat/formulas") };

  /** What the GM has changed. The other fields follow the world. */
  #edits: Partial<Formulas> = {};
  #fault: { id: string; message: string } | null = null;

  static async save(
    this: FormulaEditor,
    _event: Event,
    _form: HTMLElement,
    { object }: { object: object },
  ): Promise<void> {
    this.#edits = object;
    const outcome = await setFormulas(object, { quiet: true });
    if (outcome.ok) return void this.close();
    this.#fault = { id: String(outcome.details?.id), message: describeRefusal(outcome) };
    await this.render();
    this.element.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }

  static async restoreDefaults(this: FormulaEditor): Promise<void> {
    [this.#edits, this.#fault] = [defaultFormulas(), null];
    await this.render();
  }

  protected override hasTypedWork(): boolean {
    return Object.keys(this.#edits).length > 0;
  }

  protected override onInput({ name, value }: HTMLInputElement): void {
    Object.assign(this.#edits, { [name]: value });
  }

  protected override view(): object {
    const draft = { ...activeFormulas(), ...this.#edits };
    return {
      names: FIGURE_NAMES.map((name) => `@${name}`).join(", "),
      directions: optionsOf(DIRECTIONS, draft.direction, (value) => t(`Formulas.direction.${value}`)),
      formulas: FORMULA_IDS.map((id) => ({
        id,
        value: draft[id],
        label: t(`Formulas.${id}.label`),
        hint: t(`Formulas.${id}.hint`),
        fault: this.#fault?.id === id && this.#fault.message,
      })),
    };
  }
}
