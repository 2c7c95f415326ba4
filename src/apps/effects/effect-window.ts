import { isItem } from "../../data/adapter.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { showSheet } from "../../show-sheet.ts";
import { once, PackWindow, showWindow, windowPart } from "../windows.ts";
import { toggledConditions } from "./conditions.ts";
import { changeableKeys, draftOf, type EffectDraft, NEW_CHANGE, updateOf } from "./draft.ts";

const UNITS = ["rounds", "turns", "seconds", "minutes", "hours", "days"] as const;
const TYPES = ["add", "multiply", "override"] as const;

/** A select's options. A value that was set elsewhere, and has no name here, is listed as it is. */
function optionsOf(labels: Record<string, string>, chosen: string): object[] {
  const all = Object.hasOwn(labels, chosen) ? labels : { ...labels, [chosen]: chosen };
  return Object.entries(all).map(([value, label]) => ({ value, label, selected: value === chosen }));
}

/** What most effects need: a duration, changes picked by name, and conditions. Nothing is written until it is saved. */
class EffectWindow extends PackWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-window", "pp-effect"],
    position: { width: 460, height: "auto" },
    window: { icon: "fa-solid fa-wand-sparkles" },
    actions: {
      addChange(this: EffectWindow): void {
        this.#draft.changes.push({ ...NEW_CHANGE });
        void this.render();
      },
      removeChange: once((window: EffectWindow, { dataset }) => {
        window.#draft.changes.splice(Number(dataset.index), 1);
        return window.render();
      }),
      save: once((window: EffectWindow) => window.#save()),
      more: once(async (window: EffectWindow) => (await window.#save()) && showSheet(window.effect)),
    },
  };

  static override PARTS = { body: windowPart("effects/editor", { partials: ["effects/options"] }) };

  declare effect: ActiveEffect.Implementation;
  #edited: EffectDraft | undefined;

  override get title(): string {
    return t("EffectEditor.title", { name: this.effect.name });
  }

  get #draft(): EffectDraft {
    return (this.#edited ??= draftOf(this.effect));
  }

  protected override hasTypedWork(): boolean {
    return JSON.stringify(this.#draft) !== JSON.stringify(draftOf(this.effect));
  }

  protected override view(): object {
    const draft = this.#draft;
    const types = Object.fromEntries(TYPES.map((type) => [type, t(`EffectEditor.by.${type}`)]));
    const bearers = { true: t("EffectEditor.bearer"), false: t("EffectEditor.target") };
    return {
      ...draft,
      units: optionsOf(
        Object.fromEntries(UNITS.map((unit) => [unit, t(`EffectEditor.unit.${unit}`)])),
        draft.units,
      ),
      bearers: isItem(this.effect.parent) && optionsOf(bearers, String(draft.transfer)),
      changes: draft.changes.map(({ key, type, value, typed }, index) => ({
        number: index + 1,
        keys: optionsOf(changeableKeys(), key),
        types: optionsOf(types, type),
        amount: typed ?? value,
      })),
      conditions: toggledConditions().map((each) => ({ ...each, isOn: draft.statuses.includes(each.id) })),
    };
  }

  protected override onInput({ dataset: { field, index }, value, checked }: HTMLInputElement): void {
    const draft = this.#draft;
    if (field === "transfer") draft.transfer = value === "true";
    else if (field === "status")
      draft.statuses = [...draft.statuses.filter((id) => id !== value), ...(checked ? [value] : [])];
    else if (field) Object.assign(draft.changes[Number(index)] ?? draft, { [field]: value });
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && (target as HTMLElement).matches("input[type=text]")) void this.#save();
    });
    this.listen(["deleteActiveEffect", "deleteItem", "deleteActor", "deleteToken"], () => {
      if (!fromUuidSync(this.effect.uuid, { strict: false }) && !this.effect.pack) void this.close();
    });
  }

  /** If it cannot be saved, the window stays open with all that was typed. */
  async #save(): Promise<boolean> {
    try {
      await this.effect.update(updateOf(this.effect, this.#draft));
    } catch (error) {
      notify("warn", (error as Error).message);
      return false;
    }
    await this.close();
    return true;
  }
}

export function showEffect(effect: ActiveEffect.Implementation): Promise<void> {
  return showWindow(EffectWindow, `pp-effect-${effect.uuid}`, (window) => (window.effect = effect));
}
