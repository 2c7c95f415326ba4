import type { HazardTerms } from "../../chat/card.ts";
import { armorStopsDamage } from "../../commands/combat/damage.ts";
import { askCheck, checkHazard, checkOfHazard } from "../../commands/combat/hazard.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, nameFor } from "../../queries/actors.ts";
import { chanceFor } from "../../queries/combat/check.ts";
import { describeChance } from "../../queries/combat/labels.ts";
import { partyMembers } from "../../queries/party.ts";
import { USUAL_DICE } from "../../rules/combat/check-dice.ts";
import type { Ability } from "../../rules/figure/figure.ts";
import { parseNumber } from "../../rules/measure/parse-number.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { optionsOf } from "../dom.ts";
import { LiveWindow } from "../live-window.ts";
import { once, showWindow, windowPart } from "../windows.ts";
import { selectedFigures } from "./roll-menu.ts";

/** The GM words a check, and sees each figure's chance before asking for it. */
class HazardWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-window", "pp-hazard"],
    position: { width: 440, height: "auto" },
    window: { icon: "fa-solid fa-triangle-exclamation", title: textKey("Hazard.open") },
    actions: {
      ask: once((window: HazardWindow) => window.#ask()),
    },
  };

  static override PARTS = { terms: windowPart("hazards/terms"), body: windowPart("hazards/figures") };

  /** What has been typed and ticked, by each control's `data-setting`. */
  readonly #typed: Record<string, string> = { ability: "dexterity", dice: String(USUAL_DICE) };
  readonly #ticked: Record<string, boolean> = {};
  readonly #selected: string[] = selectedFigures().map(({ uuid }) => uuid);

  /** The party, and the tokens that were selected. If any were, only they are ticked at first. */
  get #figures(): { actor: FigureActor; isChosen: boolean }[] {
    const selected = this.#selected.map(findActor).filter((actor) => !!actor?.isFigure()) as FigureActor[];
    return [...new Set([...partyMembers(), ...selected])].map((actor) => ({
      actor,
      isChosen: this.#ticked[actor.uuid] ?? (selected.length === 0 || selected.includes(actor)),
    }));
  }

  get #terms(): Outcome<{ terms: HazardTerms }> {
    const { ability, damage = "" } = this.#typed as { ability: Ability; damage?: string };
    const { halves = false, ignoreArmor = false } = this.#ticked;
    const dice = parseNumber(this.#typed.dice ?? "");
    const modifier = parseNumber(this.#typed.modifier?.trim() || "0");
    if (!dice.ok) return dice;
    if (!modifier.ok) return modifier;
    const terms = { ability, dice: dice.value, modifier: modifier.value, damage, halves, ignoreArmor };
    return checkHazard(terms) ?? { ok: true, terms };
  }

  protected override onSetting(setting: string, { type, checked, value }: HTMLInputElement): void {
    if (type === "checkbox") this.#ticked[setting] = checked;
    else this.#typed[setting] = value;
  }

  protected override view(): object {
    const read = this.#terms;
    return {
      typed: this.#typed,
      ticked: this.#ticked,
      hasArmor: armorStopsDamage(),
      abilities: optionsOf(activeRuleset().abilities, this.#typed.ability, (value) => t(`Ability.${value}`)),
      figures: this.#figures.map(({ actor, isChosen }) => {
        const chance = read.ok ? chanceFor(actor, checkOfHazard(read.terms)) : null;
        const { uuid } = actor;
        const id = uuid.replaceAll(".", "-");
        return {
          uuid,
          id,
          isChosen,
          name: nameFor(game.user, actor),
          chance: chance === null ? "" : describeChance(chance),
        };
      }),
      fault: !read.ok && describeRefusal(read),
    };
  }

  async #ask(): Promise<void> {
    const read = report(this.#terms);
    const actors = this.#figures.filter(({ isChosen }) => isChosen).map(({ actor }) => actor);
    if (read.ok && (await askCheck(actors, { ...read.terms, title: this.#typed.title })).ok)
      await this.close();
  }
}

export async function showHazard(): Promise<void> {
  if (game.user.isGM) await showWindow(HazardWindow, "pp-hazard");
  else report(refuse("checkIsGms"));
}
