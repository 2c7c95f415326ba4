import { plainMessage } from "../../chat/card.ts";
import type { Message } from "../../chat/post.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import type { Acting } from "../../queries/acting.ts";
import { holderFor, nameFor } from "../../queries/actors.ts";
import { combatantsOf, tasksOf, turnOfCombatant } from "../../queries/combat/turn.ts";
import {
  afterWork,
  idOfOpened,
  isLastAction,
  MOST_TASK_ACTIONS,
  newTask,
  type Task,
  withoutTask,
  workCharge,
} from "../../rules/costs/tasks.ts";
import { checkWhole } from "../../rules/limits.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { alsoWriting } from "../../writer/carry-out.ts";
import { posting } from "../../writer/write.ts";
import { actFor } from "../costs/act.ts";
import { planCharges } from "../costs/spend.ts";
import { defineFigureRequest, defineTurnRequest } from "../costs/turn-request.ts";
import { recording } from "../costs/write-record.ts";
import { changeInventory } from "../inventory/change.ts";
import { open } from "../retrieval/retrieve.ts";
import { suspending } from "./interruptions.ts";

const requestWork = defineTurnRequest(
  "workOnTask",
  ({ turn, actor, user }, { task, card }: { task: Task; card: Message }) => {
    if (!turn) return refuse("notInCombat", { name: nameFor(user, actor) });
    const tasks = tasksOf(turn);
    const charges = [{ ...workCharge(task), final: isLastAction(task) }];
    const paid = planCharges(turn, charges, {
      tasks: isLastAction(task) ? withoutTask(tasks, task.id) : afterWork(tasks, task),
    });
    return isLastAction(task) ? alsoWriting(paid, [posting(card, user)]) : paid;
  },
);

function work(acting: Acting, task: Task): Promise<Outcome> {
  const card = plainMessage(acting.actor, { title: task.name, note: t("Task.finished") });
  return requestWork(acting, { task, card });
}

/** Begins a long task, such as a skill or a spell, and pays its first action. */
export function startTask(actor: Actor.Implementation, name: string, actions: number): Promise<Outcome> {
  return actFor(actor, "task", async (acting) => {
    if (typeof name !== "string" || name.trim() === "") return refuse("taskUnnamed");
    const task = newTask(foundry.utils.randomID(), name.trim(), actions, { kind: "none" });
    return checkWhole(actions, 1, MOST_TASK_ACTIONS) ?? work(acting, task);
  });
}

/** Spends an action on a long task, by default the latest. That resumes one that is suspended. */
export function continueTask(actor: Actor.Implementation, taskId?: string): Promise<Outcome> {
  return actFor(actor, "task", async (acting) => {
    const task = acting.turn && tasksOf(acting.turn).findLast(({ id }) => id === (taskId ?? id));
    if (!task) return refuse("noTask");
    if (task.goal.kind === "rearrange") return changeInventory(task.goal.operations, { quiet: true });
    const container = task.goal.kind === "open" && holderFor(actor, task.goal)?.items.get(idOfOpened(task));
    return container ? open(container, { by: actor, quiet: true }) : work(acting, task);
  });
}

/** Suspends every task, or with `abandon` gives one up, in whichever combat it was begun. */
const requestStop = defineFigureRequest<{ abandon?: string }>("stopTasks", ({ actor }, { abandon }) => {
  if (abandon === undefined) return { ok: true, act: suspending(actor) };
  const turns = combatantsOf(actor).flatMap((combatant) => turnOfCombatant(combatant) ?? []);
  const act = turns
    .filter((turn) => tasksOf(turn).some(({ id }) => id === abandon))
    .map((turn) => recording(turn.combatant, { tasks: withoutTask(tasksOf(turn), abandon) }));
  return turns.length > 0 && act.length === 0 ? refuse("noTask") : { ok: true, act };
});

export async function suspendTasks(actor: Actor.Implementation): Promise<Outcome> {
  return report(await requestStop(actor, {}));
}

export async function abandonTask(actor: Actor.Implementation, taskId: string): Promise<Outcome> {
  return report(await requestStop(actor, { abandon: String(taskId) }));
}
