import { setRuleset } from "../../commands/setup/ruleset.ts";
import { activeRuleset, findRuleset, rulesetChoices, rulesetName } from "../../data/ruleset-setting.ts";
import { parseRuleset } from "../../exchange/ruleset.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { notify } from "../../notify.ts";
import type { Outcome, Refusal } from "../../rules/refusal.ts";
import type { Ruleset } from "../../rules/ruleset/types.ts";
import { ask } from "../dialogs.ts";
import { readChosenFile } from "../exchange/files.ts";
import { openMenu } from "../menu.ts";
import { once, PackWindow, windowPart } from "../windows.ts";
import { checkHouseRules, describeFault, type RulesetDraft } from "./house-rules-fields.ts";
import { addRow, type Page, PAGES, readControl, removeRow, sectionsOf } from "./house-rules-form.ts";
import { sampleOf } from "./house-rules-sample.ts";

/** The pages whose fields change the sample figure. */
const SAMPLED: readonly Page[] = ["load", "movement", "retrieval"];

/** The world's house rules as text, whether or not they can be used. Null if it has none. */
function storedRules(): string | null {
  const stored = game.settings.get(SYSTEM_ID, "houseRules");
  return foundry.utils.isEmpty(stored) ? null : JSON.stringify(stored);
}

/** Edits a copy of the world's house rules or, if it has none, of its ruleset. Nothing in the world changes until it is put into play. */
export class HouseRulesEditor extends PackWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["pp-window", "pp-house-rules"],
    window: { title: textKey("HouseRules.title"), icon: "fa-solid fa-scale-balanced" },
    position: { width: 720, height: 780 },
    actions: {
      startFrom(this: HouseRulesEditor, _event: Event, button: HTMLElement): void {
        const entries = rulesetChoices()
          .filter((id) => findRuleset(id).ok)
          .map((id) => ({
            icon: "fa-solid fa-copy",
            label: rulesetName(id),
            run: () => this.#start(findRuleset(id), id === "house" ? "stored" : "shipped"),
          }));
        openMenu(button, t("HouseRules.startFrom"), entries);
      },
      turnTo(this: HouseRulesEditor, _event: Event, { dataset }: HTMLElement): unknown {
        return this.#turnTo(dataset.page as Page);
      },
      addRow: once((window: HouseRulesEditor, { dataset }) => window.#edit(addRow, dataset.path)),
      removeRow: once((window: HouseRulesEditor, { dataset }) => window.#edit(removeRow, dataset.path)),
      async exportRules(this: HouseRulesEditor): Promise<void> {
        const ruleset = await this.#soundRules();
        if (!ruleset) return;
        foundry.utils.saveDataToFile(
          JSON.stringify(ruleset, null, 2),
          "application/json",
          "house-rules.json",
        );
        this.#kept = JSON.stringify(this.#draft);
      },
      async play(this: HouseRulesEditor, { detail }: PointerEvent): Promise<void> {
        const ruleset = detail <= 1 && (await this.#soundRules());
        if (!ruleset) return;
        const replaces = ![null, this.#origin].includes(storedRules());
        if ((replaces && !(await this.#confirm("replace"))) || !(await setRuleset(ruleset)).ok) return;
        this.#kept = JSON.stringify(this.#draft);
        notify("info", t("HouseRules.inPlay"));
        await this.close();
      },
    },
  };

  static override PARTS = {
    form: windowPart("setup/house-rules-form", { partials: ["setup/control"], scrollable: [".pp-scroll"] }),
    sample: windowPart("setup/house-rules-sample"),
  };

  #draft: RulesetDraft = activeRuleset();
  /** Until the GM edits or loads something, the draft follows the world. */
  #isTouched: boolean = false;
  /** The stored house rules that the draft is an edit of. Null if it began as anything else. */
  #origin: string | null = null;
  /** The draft as it was last loaded or saved, to tell whether closing would lose edits. */
  #kept: string = "";
  #isAsking: boolean = false;
  #page: Page = "load";
  /** The sample keeps showing the last valid draft. */
  #sample: object = {};

  protected override hasTypedWork(): boolean {
    return JSON.stringify(this.#draft) !== this.#kept;
  }

  override async close(options?: { closeKey?: boolean }): Promise<this> {
    return options?.closeKey || (await this.#mayDiscard()) ? super.close(options) : this;
  }

  protected override view(): object {
    if (!this.#isTouched) {
      const stored = findRuleset("house");
      this.#load(stored.ok ? stored.ruleset : activeRuleset(), stored.ok);
    }
    const checked = checkHouseRules(this.#draft);
    if (checked.ok) this.#sample = sampleOf(checked.ruleset);
    const inPlay = game.settings.get(SYSTEM_ID, "ruleset");
    return {
      note: this.#origin && inPlay !== "house" && t("HouseRules.notInPlay", { name: rulesetName(inPlay) }),
      page: this.#page,
      pages: PAGES.map((id) => ({ id, label: t(`HouseRules.Page.${id}`) })),
      hasSample: SAMPLED.includes(this.#page),
      sections: sectionsOf(this.#draft),
      sample: this.#sample,
      fault: !checked.ok && describeFault(checked, this.#draft),
    };
  }

  protected override async _onRender(context: never, options: never): Promise<void> {
    await super._onRender(context, options);
    const checked = checkHouseRules(this.#draft);
    const faulty = checked.ok ? null : this.#controlFor(checked);
    for (const control of this.element.querySelectorAll("[name]"))
      control.ariaInvalid = control === faulty ? "true" : null;
  }

  #edit(change: (draft: RulesetDraft, path: string) => void, path: string = ""): void {
    this.#isTouched = true;
    change(this.#draft, path);
    void this.render();
  }

  async #turnTo(page: Page): Promise<void> {
    if (page === this.#page) return;
    this.#page = page;
    await this.render();
    this.element?.querySelector(".pp-scroll")?.scrollTo(0, 0);
  }

  #controlFor({ details }: Refusal): HTMLElement | null {
    return this.element?.querySelector(`[name="${CSS.escape(String(details?.field))}"]`);
  }

  /** The draft as a ruleset; null, after pointing to its fault, if it is not one. */
  async #soundRules(): Promise<Ruleset | null> {
    const checked = checkHouseRules(this.#draft);
    if (checked.ok) return checked.ruleset;
    notify("warn", describeFault(checked, this.#draft));
    const page = this.#controlFor(checked)?.closest<HTMLElement>("[data-page]")?.dataset.page;
    if (page) await this.#turnTo(page as Page);
    this.#controlFor(checked)?.focus();
    return null;
  }

  /** The answer that loses nothing is the default. */
  async #confirm(loss: "discard" | "replace"): Promise<boolean> {
    if (this.#isAsking) return false;
    this.#isAsking = true;
    const answer = await ask({
      title: t("HouseRules.title"),
      text: t(`HouseRules.${loss}Question`),
      buttons: { cancel: t("HouseRules.keepEditing"), [loss]: t(`HouseRules.${loss}`) },
    }).finally(() => (this.#isAsking = false));
    return answer?.action === loss;
  }

  async #mayDiscard(): Promise<boolean> {
    return !this.rendered || !this.hasTypedWork() || this.#confirm("discard");
  }

  async #start(from: Outcome<{ ruleset: Ruleset }>, source: "stored" | "shipped" | "file"): Promise<void> {
    if (!from.ok) return notify("warn", describeFault(from));
    if (!(await this.#mayDiscard())) return;
    this.#isTouched = true;
    this.#load(from.ruleset, source === "stored");
    if (source === "file") {
      // The GM may take an import for saved, so closing asks as it does after an edit.
      this.#kept = "";
      notify("info", t("HouseRules.imported"));
    }
    await this.render();
  }

  #load(ruleset: Ruleset, isStored: boolean): void {
    this.#draft = structuredClone(ruleset);
    this.#kept = JSON.stringify(this.#draft);
    this.#origin = isStored ? storedRules() : null;
  }

  protected override async onInput(input: HTMLInputElement): Promise<void> {
    if (input.type === "file") {
      const file = await readChosenFile(input);
      return this.#start(file.ok ? parseRuleset(file.text) : file, "file");
    }
    this.#isTouched = true;
    readControl(this.#draft, input);
    // A field that is being typed into is left alone.
    await this.render(input.type === "text" ? { parts: ["sample"] } : {});
  }
}
