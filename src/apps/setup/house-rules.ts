import { activeRuleset, findRuleset, RULESET_IDS } from "../../data/ruleset-setting.ts";
import { setRuleset } from "../../documents/setup/ruleset.ts";
import { parseRuleset } from "../../exchange/ruleset.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { templatePath } from "../../id.ts";
import { notify } from "../../notify.ts";
import type { Outcome, Refusal } from "../../rules/refusal.ts";
import type { Ruleset } from "../../rules/ruleset/types.ts";
import { readChosenFile } from "../exchange/files.ts";
import { openMenu } from "../menu.ts";
import { PackWindow } from "../windows.ts";
import { addRow, type Draft, readControl, removeRow, sectionsOf } from "./house-rules-form.ts";
import { sampleOf } from "./house-rules-sample.ts";

/** Edits a copy of a ruleset. Nothing in the world changes until it is put into play. */
export class HouseRulesEditor extends PackWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["pp-window", "pp-house-rules"],
    window: { title: "PACKPACE.HouseRules.title", icon: "fa-solid fa-scale-balanced" },
    position: { width: 720, height: 780 },
    actions: {
      startFrom(this: HouseRulesEditor, _event: Event, button: HTMLElement): void {
        const entries = [...RULESET_IDS, "house"]
          .filter((id) => findRuleset(id).ok)
          .map((id) => ({
            icon: "fa-solid fa-copy",
            label: t(`Ruleset.${id}`),
            run: () => this.#start(findRuleset(id)),
          }));
        openMenu(button, t("HouseRules.startFrom"), entries);
      },
      addRow(this: HouseRulesEditor, _event: Event, { dataset }: HTMLElement): void {
        addRow(this.#draft, dataset.path ?? "");
        void this.render();
      },
      removeRow(this: HouseRulesEditor, _event: Event, { dataset }: HTMLElement): void {
        removeRow(this.#draft, dataset.path ?? "");
        void this.render();
      },
      chooseFile(this: HouseRulesEditor): void {
        this.element.querySelector<HTMLInputElement>("[type=file]")?.click();
      },
      exportRules(this: HouseRulesEditor): void {
        if (this.#isSound())
          foundry.utils.saveDataToFile(
            JSON.stringify(this.#draft, null, 2),
            "application/json",
            "house-rules.json",
          );
      },
      async play(this: HouseRulesEditor): Promise<void> {
        if (!this.#isSound() || !(await setRuleset(this.#draft)).ok) return;
        notify("info", t("HouseRules.inPlay"));
        await this.close();
      },
    },
  };

  static override PARTS = {
    form: {
      template: templatePath("setup/house-rules-form"),
      templates: [templatePath("setup/control")],
      scrollable: [".pp-scroll"],
    },
    sample: { template: templatePath("setup/house-rules-sample") },
  };

  #draft: Draft = structuredClone(activeRuleset());
  /** The sample stays on the last draft that was sound. */
  #sample: object = sampleOf(this.#draft);

  protected override async _prepareContext(): Promise<object> {
    const checked = parseRuleset(this.#draft);
    if (checked.ok) this.#sample = sampleOf(checked.ruleset);
    return {
      rootId: this.id,
      sections: sectionsOf(this.#draft),
      sample: this.#sample,
      fault: !checked.ok && this.#describe(checked),
    };
  }

  protected override async _onFirstRender(context: never, options: never): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("input", ({ target }) => void this.#take(target as HTMLInputElement));
  }

  protected override async _onRender(context: never, options: never): Promise<void> {
    await super._onRender(context, options);
    const checked = parseRuleset(this.#draft);
    const faulty = checked.ok ? null : this.#controlFor(checked);
    for (const control of this.element.querySelectorAll("[name]"))
      control.ariaInvalid = control === faulty ? "true" : null;
  }

  #controlFor({ details }: Refusal): HTMLElement | null {
    return this.element?.querySelector(`[name="${CSS.escape(String(details?.field))}"]`);
  }

  /** Names the field as its label does. */
  #describe(refusal: Refusal): string {
    const field = this.#controlFor(refusal)?.dataset.title;
    return describeRefusal(field ? { ...refusal, details: { ...refusal.details, field } } : refusal);
  }

  #isSound(): boolean {
    const checked = parseRuleset(this.#draft);
    if (!checked.ok) {
      notify("warn", this.#describe(checked));
      this.#controlFor(checked)?.focus();
    }
    return checked.ok;
  }

  async #start(from: Outcome<{ ruleset: Ruleset }>): Promise<void> {
    if (!from.ok) return notify("warn", describeRefusal(from));
    this.#draft = structuredClone(from.ruleset);
    await this.render();
  }

  async #take(input: HTMLInputElement): Promise<void> {
    if (input.type === "file") {
      const file = await readChosenFile(input);
      return this.#start(file.ok ? parseRuleset(file.text) : file);
    }
    readControl(this.#draft, input);
    // A field that is being typed into is left alone.
    await this.render(input.type === "text" ? { parts: ["sample"] } : {});
  }
}
