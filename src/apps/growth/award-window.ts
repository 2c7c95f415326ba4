import { awardExperience, planAward } from "../../commands/growth/award.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { saveSetting } from "../../data/settings.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { countTreasure, newTreasure, progressOf } from "../../queries/growth.ts";
import { partyMembers } from "../../queries/party.ts";
import { experienceFor } from "../../rules/growth.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { ask } from "../dialogs.ts";
import { LiveWindow } from "../live-window.ts";
import { parseTyped } from "../typed.ts";
import { once, showWindow, windowPart } from "../windows.ts";

async function countFromNow(): Promise<void> {
  const text = t("Growth.countQuestion", { money: newTreasure().worth });
  if (await ask({ title: t("Growth.count"), text }))
    report(await saveSetting("treasureCount", countTreasure()));
}

class AwardWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-growth"],
    position: { width: 420 },
    window: { icon: "fa-solid fa-star", title: textKey("Growth.awardTitle") },
    actions: {
      award: once((window: AwardWindow) => window.#award()),
      count: countFromNow,
    },
  };

  static override PARTS = {
    tools: windowPart("growth/points"),
    body: windowPart("growth/award", { scrollable: [".pp-picks"] }),
  };

  #points: string = "";
  /** The boxes that the GM has changed: `treasure`, and members by UUID. */
  readonly #ticks: Map<string, boolean> = new Map();

  /** What is entered now. Characters are ticked to begin with, and beasts and treasure are not. */
  #entered(): { actors: Actor.Implementation[]; treasure: boolean; points: Outcome<{ value: number }> } {
    return {
      actors: partyMembers().filter(({ uuid, type }) => this.#ticks.get(uuid) ?? type === "character"),
      treasure: !!this.#ticks.get("treasure") && newTreasure().points > 0,
      points: parseTyped(this.#points.trim() || "0", "count"),
    };
  }

  async #award(): Promise<void> {
    const { actors, treasure, points } = this.#entered();
    const awarded = points.ok ? await awardExperience(actors, points.value, { treasure }) : report(points);
    if (awarded.ok) await this.close();
  }

  protected override onSetting(setting: string, { value, checked }: HTMLInputElement): void {
    if (setting === "points") this.#points = value;
    else this.#ticks.set(setting, checked);
  }

  protected override view(): object {
    const { actors, treasure, points } = this.#entered();
    const planned = points.ok
      ? planAward({ uuids: actors.map(({ uuid }) => uuid), points: points.value, treasure })
      : points;
    const members = partyMembers().map((actor) => {
      const { level, experience } = progressOf(actor);
      const [checked, next] = [actors.includes(actor), experienceFor(level + 1, activeRuleset().growth)];
      const after = experience + (planned.ok && checked ? planned.each : 0);
      const progress = t(after > experience ? "Growth.progressAfter" : "Growth.progress", {
        experience,
        after,
        next,
      });
      const due = planned.ok && planned.due.includes(actor) && t("Growth.dueShort", { level: level + 1 });
      return { uuid: actor.uuid, name: actor.name, checked, progress, due };
    });
    const [found, isBlank] = [newTreasure(), !this.#points.trim() && !treasure];
    return {
      points: this.#points,
      members,
      treasure: found.points > 0 && {
        checked: treasure,
        label: t("Growth.treasure", { money: found.worth, points: found.points }),
      },
      summary: planned.ok
        ? t("Growth.each", { points: planned.points, each: planned.each })
        : !isBlank && describeRefusal(planned),
      canAward: planned.ok,
    };
  }
}

export async function showAward(): Promise<Outcome> {
  if (!game.user.isGM) return report(refuse("experienceByGm"));
  await showWindow(AwardWindow, "pp-award");
  return { ok: true };
}
