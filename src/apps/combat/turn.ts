import {
  checkTakeBack,
  isDoneAlready,
  resetTurn,
  setTurnLeft,
  takeBack,
} from "../../commands/combat/activities.ts";
import { startTask, suspendTasks } from "../../commands/combat/tasks.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { describeCharge, describeCost, describeCostOf } from "../../queries/combat/labels.ts";
import { type CombatantTurn, halfDrawnItem, tasksOf, turnOf } from "../../queries/combat/turn.ts";
import { attacksLeft } from "../../rules/combat/several-attacks.ts";
import { checkCharges, optionsLeft } from "../../rules/costs/afford.ts";
import { workCharge } from "../../rules/costs/tasks.ts";
import { type Charge, chargeFor, isMovement, leftOf, type Turn } from "../../rules/costs/turn.ts";
import type { KeyNeeding } from "../../rules/refusal.ts";
import type { Cost } from "../../rules/ruleset/types.ts";
import { ask } from "../dialogs.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import type { SheetState } from "../sheet-feature.ts";
import { describeLeft, pipsHtml } from "./pips.ts";
import { endingButtons } from "./rows.ts";

interface ActivityButton {
  activity: string;
  cost: Cost;
  text: string;
  /** Its cost, or why it cannot be paid. */
  note: string;
  unavailable: boolean;
}

function affording(turn: Turn | null, charge: Charge): Pick<ActivityButton, "note" | "unavailable"> {
  const refusal = turn && checkCharges(turn, [charge]);
  const note = refusal ? describeRefusal(refusal) : describeCostOf([charge], activeRuleset().turn);
  return { note, unavailable: !!refusal };
}

export function activityButtons(actor: Actor.Implementation, turn: CombatantTurn | null): ActivityButton[] {
  const { turn: rules } = activeRuleset();
  return rules.activities
    .filter(({ id }) => !isMovement(id) && !isDoneAlready(actor, turn, id))
    .map(({ id }) => chargeFor(id, rules))
    .map((charge) => ({
      ...charge,
      ...affording(turn, charge),
      text: charge.name ?? describeCharge(charge),
    }));
}

export function activityEntry(
  { cost, text, note, unavailable }: ActivityButton,
  run: () => unknown,
): MenuEntry {
  return { group: cost, icon: "fa-solid fa-bolt", label: text, note, unavailable, run };
}

function describeSituation(turn: CombatantTurn): string | null {
  if (!turn.conscious) return t("Turn.unconscious");
  if (turn.awaited !== undefined) return t("Turn.awaited");
  if (!turn.active) return t(turn.phase ? `Phase.waiting.${turn.phase}` : "Turn.offTurn");
  const count = attacksLeft(turn, turn.actor.figure);
  if (count > 0) return t("Turn.attacksLeft", { count });
  if (!turn.rules.distanceLimits || leftOf(turn) === 0) return null;
  const options = optionsLeft(turn).map((option) =>
    t(`Turn.option.${turn.halfDrawn === null ? option : "finish"}`),
  );
  if (options.length === 0) return t("Turn.noOptions");
  return t(turn.phase === "movement" ? "Phase.options" : "Turn.options", { options: options.join(", ") });
}

/** This turn's spends, the last first. Those that were paid together are one entry. */
function takeBackEntries(turn: CombatantTurn): MenuEntry[] {
  const spends = new Map(turn.spends.map((spend) => [spend.id, spend]));
  return [...spends.values()].reverse().map((spend) => {
    const refusal = checkTakeBack(turn, spend, game.user);
    const together = turn.spends.filter(({ id }) => id === spend.id);
    return {
      group: "spends",
      icon: "fa-solid fa-rotate-left",
      label: t("Turn.takeBack", { name: describeCharge(spend) }),
      note: refusal ? describeRefusal(refusal) : describeCostOf(together, turn.rules),
      unavailable: !!refusal,
      run: () => takeBack(turn.actor, spend.id),
    };
  });
}

const TASK_LENGTHS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 60];

async function askTask(actor: Actor.Implementation): Promise<void> {
  const options = TASK_LENGTHS.map((count) => ({
    value: String(count),
    label: t("Turn.actions", { count }),
  }));
  const answer = await ask({
    title: t("Task.title"),
    input: { label: t("Task.name"), value: "" },
    choice: { label: t("Task.actions"), options },
    buttons: { ok: t("Task.begin") },
  });
  if (answer) await startTask(actor, answer.value, Number(answer.chosen[0]));
}

export function turnMenu(turn: CombatantTurn): MenuEntry[] {
  const { actor, rules } = turn;
  const entry = (group: string, icon: string, key: KeyNeeding<"cost">, run: () => unknown): MenuEntry =>
    menuEntry(group, icon, t(key, { cost: describeCost(1, rules) }), run);
  const left = leftOf(turn);
  const entries = [
    entry("tasks", "hourglass-start", "Task.start", () => askTask(actor)),
    tasksOf(turn).some(({ suspended }) => !suspended) &&
      entry("tasks", "pause", "Task.suspend", () => suspendTasks(actor)),
    ...takeBackEntries(turn),
    game.user.isGM && entry("gm", "plus", "Turn.give", () => setTurnLeft(actor, left + 1)),
    game.user.isGM && left > 0 && entry("gm", "minus", "Turn.take", () => setTurnLeft(actor, left - 1)),
    game.user.isGM && entry("gm", "arrows-rotate", "Turn.reset", () => resetTurn(actor)),
  ];
  return entries.filter((each) => each !== false);
}

export function turnView({ actor, editable, seen }: SheetState): object | null {
  const turn = turnOf(actor, viewedSceneId(), seen);
  if (!turn) return null;
  const drawn = halfDrawnItem(turn.actor, seen);
  const reactions = new Set(turn.rules.activities.flatMap(({ id, reaction }) => (reaction ? id : [])));
  return {
    editable,
    pips: pipsHtml(turn),
    left: describeLeft(turn),
    situation: describeSituation(turn),
    reactions: activityButtons(actor, turn).filter(({ activity }) => reactions.has(activity)),
    takeBack: takeBackEntries(turn)[0],
    drawn: drawn && { id: drawn.id, name: drawn.name, buttons: endingButtons(drawn.name, turn) },
    tasks: tasksOf(turn).map((task) => ({
      ...task,
      ...affording(turn, workCharge(task)),
      percent: (100 * task.done) / task.actions,
    })),
  };
}
