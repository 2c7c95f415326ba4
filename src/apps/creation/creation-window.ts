import {
  type Build,
  createCharacter,
  createdFigure,
  hitPointsOf,
  type Outfit,
  outfitsFor,
  rollScores,
} from "../../commands/setup/creation.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { formatMoney, formatStack, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { rolledScoresOf } from "../../queries/creation.ts";
import { ownFigure, paceScale } from "../../queries/party.ts";
import { assign, evenScores, pointsLeft, type Scores, SIZES } from "../../rules/creation/scores.ts";
import { deriveFigure } from "../../rules/figure/derive.ts";
import type { Ability } from "../../rules/figure/figure.ts";
import { ask } from "../dialogs.ts";
import { standingView } from "../gauges/labels.ts";
import { describeStateCost } from "../gauges/load-meter.ts";
import { once, PackWindow, showWindow, windowPart } from "../windows.ts";

function outfitView({ kitName, money, items }: Outfit): { label: string; contents: string } {
  const goods = items.slice(1).filter(({ type }) => type !== "coin");
  const names = goods.map(({ name = "", system }) => formatStack(name, system?.quantity ?? 1));
  return {
    label: kitName ? t("Creation.kit", { name: kitName, money }) : formatMoney(money),
    contents: kitName ? names.join(", ") : t("Creation.moneyOnly"),
  };
}

/** A new character's scores, hit points and first gear. Only a roll is written before the player is done. */
class CreationWindow extends PackWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-window", "pp-creation"],
    position: { width: 480, height: "auto" },
    window: { icon: "fa-solid fa-dice" },
    actions: {
      step(this: CreationWindow, _event: PointerEvent, { dataset }: HTMLElement): void {
        const [ability, step] = [dataset.ability as Ability, Number(dataset.step)];
        this.#assigned = assign(this.#assigned, ability, step, activeRuleset()) ?? this.#assigned;
        void this.render();
      },
      assign(this: CreationWindow): void {
        this.#isAssigning = !this.#isAssigning;
        void this.render();
      },
      roll: once((window: CreationWindow) => window.#roll()),
      create: once((window: CreationWindow) => window.#create()),
    },
  };

  static override PARTS = {
    body: windowPart("creation/window", { partials: ["party/standing", "sheet/load-meter"] }),
  };

  declare actor: FigureActor;
  #assigned: Scores = evenScores(activeRuleset());
  /** The player has turned from a roll to assigning points. */
  #isAssigning: boolean = false;
  #size: number | undefined;
  #outfits: Promise<Outfit[]> | undefined;
  /** An index into the outfits. The one past their end is no gear at all. */
  #choice: number = 0;

  override get title(): string {
    return t("Creation.title", { name: this.actor.name });
  }

  get #rolled(): Scores | null {
    return this.#isAssigning ? null : rolledScoresOf(this.actor);
  }

  get #build(): Build {
    return { scores: this.#rolled ?? this.#assigned, size: this.#size };
  }

  protected override hasTypedWork(): boolean {
    return !this.#rolled && JSON.stringify(this.#assigned) !== JSON.stringify(evenScores(activeRuleset()));
  }

  protected override async view(): Promise<object> {
    const outfits = await (this.#outfits ??= outfitsFor(this.actor));
    const [ruleset, { scores, size = this.actor.system.size }] = [activeRuleset(), this.#build];
    const { dice, hitPointsFrom } = ruleset.creation;
    const figure = createdFigure(this.actor, this.#build, outfits[this.#choice]?.items ?? []);
    const derived = deriveFigure(figure, ruleset);
    const choices = [...outfits.map(outfitView), { label: t("Creation.nothing"), contents: "" }];
    return {
      dice,
      isRolled: !!this.#rolled,
      otherWay: rolledScoresOf(this.actor) && t(this.#rolled ? "Creation.assign" : "Creation.useRoll"),
      sizes:
        ruleset.load.basis === "weightAllowance" &&
        [...new Set([...SIZES, size])].map((value) => ({ value, isChosen: value === size })),
      left: pointsLeft(scores, ruleset),
      scores: ruleset.abilities.map((ability) => ({
        ability,
        name: t(`Ability.${ability}`),
        value: scores[ability],
        isLeast: !assign(scores, ability, -1, ruleset),
        isMost: !assign(scores, ability, 1, ruleset),
      })),
      hitPoints: t("Creation.hitPoints", {
        count: hitPointsOf(this.actor, scores),
        name: t(`Ability.${hitPointsFrom}`),
      }),
      choices: choices.map(({ label }, index) => ({ label, isChosen: index === this.#choice })),
      contents: choices[this.#choice]?.contents,
      standing: standingView(derived),
      stateCost:
        derived.load.state !== "unencumbered" &&
        t("Creation.cost", { cost: describeStateCost(derived.load, ruleset, [paceScale()]) }),
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("change", ({ target }) => {
      const { name, value, selectedIndex } = target as HTMLSelectElement;
      if (name === "size") this.#size = Number(value);
      else this.#choice = selectedIndex;
      void this.render();
    });
    // Scores and kits that were chosen under one ruleset mean nothing under the next.
    let chosenUnder = activeRuleset();
    this.listen(["packAndPace.settingChanged"], () => {
      if (chosenUnder !== activeRuleset()) {
        chosenUnder = activeRuleset();
        this.#assigned = evenScores(chosenUnder);
        this.#size = undefined;
        this.#choice = 0;
      }
      // A kit comes with its change, in the world's coins.
      this.#outfits = undefined;
      void this.render();
    });
  }

  async #roll(): Promise<void> {
    const { dice } = activeRuleset().creation;
    if (dice) await rollScores(this.actor, dice);
    this.#isAssigning = false;
    await this.render();
  }

  /** Asks first if points are left that a score could still take. */
  async #mayFinish(): Promise<boolean> {
    const [ruleset, scores] = [activeRuleset(), this.#assigned];
    if (this.#rolled || !ruleset.abilities.some((ability) => assign(scores, ability, 1, ruleset)))
      return true;
    const answer = await ask({
      title: t("Creation.scores"),
      text: t("Creation.unspent", { count: pointsLeft(scores, ruleset) }),
      buttons: { cancel: t("Creation.keepAssigning"), finish: t("Creation.finish") },
    });
    return answer?.action === "finish";
  }

  async #create(): Promise<void> {
    if (!(await this.#mayFinish())) return;
    const items = (await this.#outfits)?.[this.#choice]?.items ?? [];
    if ((await createCharacter(this.actor, this.#build, items)).ok) await this.close();
  }
}

export async function openCreation(actor: Actor.Implementation): Promise<void> {
  const own = report(ownFigure(actor));
  if (!own.ok) return;
  await showWindow(CreationWindow, `pp-creation-${actor.uuid}`, (window) => (window.actor = own.figure));
}
