import { adjustNumber } from "../../commands/combat/adjust.ts";
import { changeQuantity } from "../../commands/inventory/gestures.ts";
import { isItem } from "../../data/adapter.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { readEntry, type SystemDocument } from "../fields.ts";
import { isChange } from "../typing.ts";
import { editedBy, storeField } from "./item-inputs.ts";

/** The controls that are saved one by one. Any that a module adds are left to Foundry's form. */
export const OWN_CONTROLS = '[name="name"], [name^="system."], [name^="items."]';

function entryOf(control: HTMLInputElement): string | boolean {
  return control.type === "checkbox" ? control.checked : control.value;
}

/** Makes a control show what it was drawn with. */
function putBack(control: HTMLInputElement): void {
  if (control.matches("input"))
    [control.value, control.checked] = [control.defaultValue, control.defaultChecked];
  for (const option of control.querySelectorAll("option")) option.selected = option.defaultSelected;
}

/** A change such as `-2` is sent as that, so that it keeps what arrives meanwhile. Null for what is left to a plain update. */
function sendChange(document: SystemDocument, name: string, by: number): Promise<Outcome> | null {
  if (!isItem(document))
    return findActor(document.uuid)?.isFigure()
      ? adjustNumber(document, name.replace("system.", ""), by)
      : null;
  return name === "system.quantity" && findActor(document.actor?.uuid ?? "")
    ? changeQuantity(document, by, true)
    : null;
}

/**
 * Saves a sheet's fields as they are edited. Foundry's form sends every field with each edit, so one that is refused
 * would block all the others, and one that is out of date or shown rounded would be stored.
 */
export class Edits {
  readonly #sheet: { document: SystemDocument; element?: HTMLElement };
  /** By a field's name, what it last refused. */
  readonly #refused: Map<string, string | boolean> = new Map();
  /** One edit waits for the one before, so that `+3` twice adds 6. */
  #saving: Promise<void> = Promise.resolve();

  constructor(sheet: { document: SystemDocument; element?: HTMLElement }) {
    this.#sheet = sheet;
  }

  get saved(): Promise<void> {
    return this.#saving;
  }

  save(control: HTMLInputElement): Promise<void> {
    const name = control.getAttribute("name") ?? "";
    const label = control.ariaLabel ?? control.labels?.[0]?.textContent ?? name;
    const entry = entryOf(control);
    // Left in its field, a change could be made a second time.
    const isRelative = isChange(control);
    if (isRelative) putBack(control);
    const save = async (): Promise<void> => {
      if (await this.#store(name, entry, label, isRelative)) return void this.#refused.delete(name);
      this.#refused.set(name, entry);
      const shown = this.#control(name);
      if (shown && entryOf(shown) === entry) putBack(shown);
    };
    return (this.#saving = this.#saving.then(save).then(() => this.mark()));
  }

  /** Marks the fields whose last edit was refused. */
  mark(): void {
    for (const control of this.#sheet.element?.querySelectorAll<HTMLElement>("[name][aria-invalid]") ?? []) {
      control.ariaInvalid = null;
      delete control.dataset.tooltipText;
    }
    for (const [name, entry] of this.#refused) {
      const control = this.#control(name);
      if (!control) continue;
      control.ariaInvalid = "true";
      control.dataset.tooltipText = t(typeof entry === "string" ? "Sheet.refusedText" : "Sheet.refused", {
        text: String(entry),
      });
    }
  }

  forget(): void {
    this.#refused.clear();
  }

  #control(name: string): HTMLInputElement | null | undefined {
    return this.#sheet.element?.querySelector<HTMLInputElement>(`[name="${name}"]`);
  }

  /** Foundry resolves an update that a guard has refused, with nothing. The guard has then said why. */
  async #store(input: string, entry: string | boolean, label: string, isRelative: boolean): Promise<boolean> {
    try {
      const [document, name] = editedBy(this.#sheet.document, input);
      const stored = (): unknown => foundry.utils.getProperty(document._source, name);
      const isStored = (value: unknown): boolean => stored() === value;
      const value = readEntry(document, name, entry);
      const changed = isRelative && (await sendChange(document, name, Number(value) - Number(stored())));
      if (changed) return changed.ok;
      return isStored(value) || !!(await storeField(document, name, value)) || isStored(value);
    } catch (error) {
      notify("warn", t("Sheet.badField", { label, message: (error as Error).message }));
      return false;
    }
  }
}
