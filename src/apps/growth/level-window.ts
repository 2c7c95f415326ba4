import { levelUp } from "../../commands/growth/level-up.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, formatMass, formatNumber, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { actingFor } from "../../queries/acting.ts";
import { type FigureActor, findActor } from "../../queries/actors.ts";
import { hasLevelDue, type LevelChoice, previewLevel, progressOf } from "../../queries/growth.ts";
import { paceScale } from "../../queries/party.ts";
import type { Derived } from "../../rules/figure/derive.ts";
import { carryLimit } from "../../rules/figure/load.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { standingView } from "../gauges/labels.ts";
import { LiveWindow } from "../live-window.ts";
import { once, showWindow, windowPart } from "../windows.ts";

interface Option {
  /** The choice, as JSON. */
  id: string;
  label: string;
  changes: string[];
  checked: boolean;
  derived: Derived;
}

function choicesOf(actor: FigureActor): LevelChoice[] {
  const skills = actor.items
    .filter(({ type }) => type === "skill")
    .sort((a, b) => a.name.localeCompare(b.name));
  return [
    ...activeRuleset().abilities.map((ability) => ({ ability })),
    ...skills.map(({ id }) => ({ skillId: id ?? "" })),
  ];
}

/** The numbers that a level can change, each with its name. */
function readingsOf({ load, adjDex, movement }: Derived, hitPoints: number): [name: string, value: string][] {
  const ruleset = activeRuleset();
  return [
    [t("Growth.hitPoints"), formatNumber(hitPoints)],
    [t("Growth.carries"), formatMass(carryLimit(load.allowance, ruleset.load))],
    [t("TopicShort.load"), t(`State.${load.state}`)],
    [t("TopicShort.adjDex"), formatNumber(adjDex)],
    paceScale() === "hexes"
      ? [t("TopicShort.ma"), formatNumber(movement.ma)]
      : [t("TopicShort.walk"), t("Unit.meters", { count: movement.walk.meters })],
  ];
}

class LevelWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-growth"],
    position: { width: 440 },
    window: { icon: "fa-solid fa-angles-up" },
    actions: {
      spend: once((window: LevelWindow) => window.#spend()),
    },
  };

  static override PARTS = {
    body: windowPart("growth/level", {
      partials: ["party/standing", "sheet/load-meter"],
      scrollable: [".pp-picks"],
    }),
  };

  declare actor: FigureActor;
  /** As JSON. It is cleared after each level, so that a second click cannot spend the next one on the same. */
  #chosen: string = "";

  override get title(): string {
    return t("Growth.levelTitle", { name: this.actor.name });
  }

  async #spend(): Promise<void> {
    if (!this.#chosen || !(await levelUp(this.actor, JSON.parse(this.#chosen) as LevelChoice)).ok) return;
    this.#chosen = "";
    this.refresh();
  }

  protected override onSetting(_setting: string, { value }: HTMLInputElement): void {
    this.#chosen = value;
  }

  protected override refresh(): void {
    if (findActor(this.actor.uuid)?.isOwner && hasLevelDue(this.actor)) super.refresh();
    else void this.close();
  }

  protected override view(): object {
    const { derived, hp } = this.actor.system;
    const before = readingsOf(derived, hp.max);
    const options: Option[] = [];
    for (const choice of choicesOf(this.actor)) {
      const shown = previewLevel(this.actor, choice);
      if (!shown.ok) return { refusal: describeRefusal(shown) };
      const changes = readingsOf(shown.derived, hp.max + shown.hitPoints).flatMap(([name, now], index) => {
        const was = before[index]?.[1] ?? "";
        return was === now ? [] : t("Growth.change", { name, was, now });
      });
      const label = t("Growth.change", { name: shown.name, was: shown.value - 1, now: shown.value });
      const id = JSON.stringify(choice);
      options.push({ id, label, changes, checked: id === this.#chosen, derived: shown.derived });
    }
    const chosen = options.find(({ checked }) => checked);
    // What every choice brings is said once, so that each row has only what sets it apart.
    const common = options[0]?.changes.filter((change) =>
      options.every(({ changes }) => changes.includes(change)),
    );
    return {
      level: progressOf(this.actor).level + 1,
      common: common?.join(" · "),
      options: options.map((each) => ({
        ...each,
        changes: each.changes.filter((change) => !common?.includes(change)).join(" · "),
      })),
      standing: standingView(chosen?.derived ?? derived, chosen && derived),
      isChosen: !!chosen,
    };
  }
}

export async function showLevelUp(actor: Actor.Implementation): Promise<Outcome> {
  const acting = report(actingFor(actor));
  if (!acting.ok) return acting;
  await showWindow(LevelWindow, `pp-level-${actor.uuid}`, (window) => (window.actor = acting.actor));
  return { ok: true };
}
