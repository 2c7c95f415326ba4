import { passTime } from "../../commands/pass-time.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { saveSetting, setting } from "../../data/settings.ts";
import { changesTo } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { notify, report } from "../../notify.ts";
import { combatantsOf } from "../../queries/combat/turn.ts";
import { encounterTables } from "../../queries/encounter-tables.ts";
import { describeTime, isLow, worldTime } from "../../queries/light.ts";
import { partyMembers } from "../../queries/party.ts";
import { readClock, type Timer } from "../../queries/timers.ts";
import { nextCheckAfter } from "../../rules/delve.ts";
import { ask } from "../dialogs.ts";
import { LiveWindow } from "../live-window.ts";
import { once, showWindow, windowPart } from "../windows.ts";

const STEPS = [10, 60];

function timerRow({ kind, name, holder, seconds }: Timer): object {
  const time = seconds < 60 ? t("Clock.seconds", { seconds: Math.ceil(seconds) }) : describeTime(seconds);
  return {
    icon: `fa-solid fa-${kind === "light" ? "fire" : "hourglass-half"}`,
    name,
    holder,
    time: seconds === Infinity ? t("Light.lit") : time,
    isLow: kind === "light" && isLow(seconds),
  };
}

function describeLight(seconds: number): string {
  if (seconds === Infinity) return t("Clock.endlessLight");
  return seconds > 0 ? t("Clock.light", { time: describeTime(seconds) }) : t("Clock.noLight");
}

function nowView(): object {
  const [now, secondsPerDay] = [worldTime(), activeRuleset().journey.hoursPerDay * 3600];
  const days = Math.floor(now / secondsPerDay);
  const minutes = Math.floor((now - days * secondsPerDay) / 60);
  const parts = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0"));
  return { day: t("Clock.day", { day: days + 1 }), time: parts.join(":") };
}

function encountersView(): object {
  const [chosen, tables, now] = [setting("encounterTable"), encounterTables(), worldTime()];
  const isGone = !!chosen && !tables.some(({ uuid }) => uuid === chosen);
  const options = [
    { value: "", label: t("Clock.noTable") },
    ...(isGone ? [{ value: chosen, label: t("Clock.goneTable") }] : []),
    ...tables.map(({ uuid, name, group }) => ({
      value: uuid,
      label: group ? t("Clock.inPack", { name, group }) : name,
    })),
  ];
  const time = describeTime(nextCheckAfter(now, activeRuleset().encounters) - now);
  return {
    options: options.map((option) => ({ ...option, selected: option.value === chosen })),
    note: chosen ? !isGone && t("Clock.nextCheck", { time }) : tables.length === 0 && t("Clock.makeTable"),
  };
}

/** Time that has passed cannot be undone, and in a fight one stray click would end every spell. */
async function pass(minutes: number): Promise<void> {
  const isFighting = partyMembers().some((actor) => combatantsOf(actor).length > 0);
  const text = t("Clock.inCombat", { time: describeTime(minutes * 60) });
  if (isFighting && !(await ask({ title: t("Clock.passTitle"), text }))) return;
  const passed = await passTime(minutes);
  if (passed.ok && passed.encounter) notify("info", t("Clock.stopped"));
}

class ClockWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-clock"],
    position: { width: 280, top: 80, left: 120 },
    window: { icon: "fa-solid fa-hourglass-half", title: textKey("Clock.title"), resizable: false },
    actions: {
      pass: once((_window, { dataset }) => pass(Number(dataset.minutes))),
    },
  };

  static override PARTS = { body: windowPart("delve/clock", { scrollable: [".pp-lines"] }) };

  protected override readonly staleAfter: readonly string[] = [
    "updateWorldTime",
    "createToken",
    "deleteToken",
    ...changesTo("RollTable"),
  ];

  protected override onInput({ value }: HTMLInputElement): void {
    void saveSetting("encounterTable", value)
      .then(report)
      .then(() => this.redraw());
  }

  protected override view(): object {
    const { timers, lightSeconds } = readClock();
    const steps = STEPS.map((minutes) => ({ minutes, time: describeTime(minutes * 60) }));
    return {
      ...nowView(),
      timers: timers.map(timerRow),
      light: partyMembers().length > 0 && describeLight(lightSeconds),
      ...(game.user.isGM && { steps, encounters: encountersView() }),
    };
  }
}

export function showClock(): Promise<void> {
  return showWindow(ClockWindow, "pp-clock");
}
