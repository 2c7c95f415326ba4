import {
  checkTakeBack,
  isMovement,
  resetTurn,
  setTurnLeft,
  takeBack,
} from "../../commands/combat/activities.ts";
import { suspendTasks } from "../../commands/combat/tasks.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { describeCharge, describePrice } from "../../queries/combat/labels.ts";
import { type Fighter, fighterOf, halfDrawnItem, tasksOf } from "../../queries/combat/turn.ts";
import { checkCharges, optionsLeft } from "../../rules/costs/afford.ts";
import { workCharge } from "../../rules/costs/tasks.ts";
import { type Charge, chargeFor, leftOf, totalPrice, type Turn } from "../../rules/costs/turn.ts";
import type { Cost } from "../../rules/ruleset/types.ts";
import type { MenuEntry } from "../menu.ts";
import type { SheetState } from "../sheet/feature.ts";
import { describeLeft, pipsHtml } from "./pips.ts";
import { askTask } from "./prompts.ts";
import { endingButtons } from "./rows.ts";

export interface ActivityButton {
  activity: string;
  cost: Cost;
  text: string;
  /** Its price, or why it cannot be paid. */
  note: string;
  unavailable: boolean;
}

function affording(turn: Turn | null, charge: Charge): Pick<ActivityButton, "note" | "unavailable"> {
  const { turn: rules } = activeRuleset();
  const refusal = turn && checkCharges(turn, [charge]);
  return {
    note: refusal ? describeRefusal(refusal) : describePrice(totalPrice([charge], rules), rules),
    unavailable: !!refusal,
  };
}

export function activityButtons(turn: Turn | null): ActivityButton[] {
  const { turn: rules } = activeRuleset();
  return rules.activities
    .filter(({ id }) => !isMovement(id))
    .map(({ id }) => chargeFor(id, rules))
    .map((charge) => ({
      ...charge,
      ...affording(turn, charge),
      text: charge.name ?? describeCharge(charge),
    }));
}

function describeSituation(turn: Turn): string | null {
  if (!turn.conscious) return t("Turn.unconscious");
  if (turn.awaited !== undefined) return t("Turn.awaited");
  if (!turn.active) return t("Turn.offTurn");
  if (!turn.rules.distanceLimits || leftOf(turn) === 0) return null;
  const options = optionsLeft(turn).map((option) => t(`Turn.option.${option}`));
  return options.length > 0 ? t("Turn.options", { options: options.join(", ") }) : t("Turn.noOptions");
}

/** This turn's spends, the last first. Those that were paid together are one entry. */
function takeBackEntries(fighter: Fighter): MenuEntry[] {
  const spends = new Map(fighter.spends.map((spend) => [spend.id, spend]));
  return [...spends.values()].reverse().map((spend) => {
    const refusal = checkTakeBack(fighter, spend, game.user);
    const price = totalPrice(
      fighter.spends.filter(({ id }) => id === spend.id),
      fighter.rules,
    );
    return {
      group: "spends",
      icon: "fa-solid fa-rotate-left",
      label: t("Turn.takeBack", { name: describeCharge(spend) }),
      note: refusal ? describeRefusal(refusal) : describePrice(price, fighter.rules),
      unavailable: !!refusal,
      run: () => takeBack(fighter.actor, spend.id),
    };
  });
}

export function turnMenu(fighter: Fighter): MenuEntry[] {
  const { actor, rules } = fighter;
  const entry = (group: string, icon: string, key: string, run: () => unknown): MenuEntry => ({
    group,
    icon: `fa-solid fa-${icon}`,
    label: t(key, { price: describePrice(1, rules) }),
    run,
  });
  const left = leftOf(fighter);
  const entries = [
    entry("tasks", "hourglass-start", "Task.start", () => askTask(actor)),
    tasksOf(fighter).some(({ suspended }) => !suspended) &&
      entry("tasks", "pause", "Task.suspend", () => suspendTasks(actor)),
    ...takeBackEntries(fighter),
    game.user.isGM && entry("gm", "plus", "Turn.give", () => setTurnLeft(actor, left + 1)),
    game.user.isGM && left > 0 && entry("gm", "minus", "Turn.take", () => setTurnLeft(actor, left - 1)),
    game.user.isGM && entry("gm", "arrows-rotate", "Turn.reset", () => resetTurn(actor)),
  ];
  return entries.filter((each) => each !== false);
}

export function turnView({ actor, editable }: SheetState): object | null {
  const fighter = fighterOf(actor);
  if (!fighter) return null;
  const drawn = halfDrawnItem(fighter.actor);
  return {
    editable,
    pips: pipsHtml(fighter),
    left: describeLeft(fighter),
    situation: describeSituation(fighter),
    reactions: activityButtons(fighter).filter(
      ({ activity }) => activity === "parry" || activity === "dodge",
    ),
    takeBack: takeBackEntries(fighter)[0],
    drawn: drawn && { id: drawn.id, name: drawn.name, buttons: endingButtons(drawn.name) },
    tasks: tasksOf(fighter).map((task) => ({
      ...task,
      ...affording(fighter, workCharge(task)),
      percent: (100 * task.done) / task.actions,
    })),
  };
}
