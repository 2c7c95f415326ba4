import { loadPractice, loadShop } from "../../commands/setup/practice.ts";
import { setRuleset } from "../../commands/setup/ruleset.ts";
import { type RulesetChoice, rulesetChoices, rulesetName } from "../../data/ruleset-setting.ts";
import { type DisplayUnit, massUnit, saveSetting, setting } from "../../data/settings.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID, templatePath, textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { openSelfCheck } from "../on-demand.ts";
import { PackWindow } from "../windows.ts";

interface Answers {
  ruleset: RulesetChoice;
  unit: DisplayUnit;
  practice: boolean;
  shop: boolean;
}

/** What a new world needs to be told before its first combat. */
export class Welcome extends PackWindow {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["pp-welcome"],
    window: { title: textKey("Welcome.title"), icon: "fa-solid fa-person-hiking" },
    position: { width: 560 },
    actions: { openSelfCheck },
    form: {
      async handler(
        this: Welcome,
        _event: Event,
        _form: HTMLFormElement,
        { object }: { object: object },
      ): Promise<void> {
        if (this.#hasBegun) return;
        this.#hasBegun = true;
        const { ruleset, unit, practice, shop } = object as Answers;
        await this.close();
        await setRuleset(ruleset);
        report(await saveSetting("massUnit", unit));
        if (shop) await loadShop();
        if (practice) await loadPractice();
      },
    },
  };

  static override PARTS = { form: { template: templatePath("setup/welcome") } };

  /** Only then are its offers ticked: a GM who opens it again may have deleted what it brought the first time. */
  isFirstRun: boolean = false;
  #hasBegun = false;
  readonly #answers: Partial<Answers> = {};

  protected override view(): object {
    const {
      ruleset: chosen = setting("ruleset"),
      unit = massUnit(),
      practice = this.isFirstRun,
      shop = this.isFirstRun,
    } = this.#answers;
    const ids = rulesetChoices().filter((id) => id !== "house" || id === setting("ruleset"));
    const hintOf = (id: RulesetChoice): string =>
      id === "house"
        ? t("Welcome.About.house")
        : game.i18n.localize(CONFIG.PACKPACE.rulesets[id]?.hint ?? "");
    return {
      rulesets: ids.map((id) => ({ id, name: rulesetName(id), hint: hintOf(id), chosen: id === chosen })),
      units: (["lb", "kg"] as const).map((id) => ({
        id,
        label: t(`Settings.massUnit.${id}`),
        chosen: id === unit,
      })),
      practice,
      shop,
    };
  }

  protected override onInput({ name, type, value, checked }: HTMLInputElement): void {
    Object.assign(this.#answers, { [name]: type === "checkbox" ? checked : value });
  }

  /** Closing it is an answer too, and it can be opened again from the settings. */
  protected override _onClose(): void {
    super._onClose();
    void game.settings.set(SYSTEM_ID, "welcomed", true);
  }
}

export function isNewWorld(): boolean {
  return game.actors.size === 0 && !setting("welcomed");
}

export function registerWelcome(): void {
  Hooks.once("ready", () => {
    if (isNewWorld() && game.user.isActiveGM)
      void Object.assign(new Welcome(), { isFirstRun: true }).render({ force: true });
  });
}
