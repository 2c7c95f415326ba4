import { postCard } from "../../chat/card.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { findActor, nameFor } from "../../queries/actors.ts";
import { combatantsOf, tasksOf, turnOfCombatant } from "../../queries/combat/turn.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import {
  afterWork,
  isLastAction,
  MOST_TASK_ACTIONS,
  newTask,
  type Task,
  withoutTask,
  workCharge,
} from "../../rules/costs/tasks.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { actFor } from "../costs/act.ts";
import { recordCharges } from "../costs/spend.ts";
import { type Acting, actingFor, defineTurnRequest } from "../costs/turn-request.ts";
import { writeRecord } from "../costs/write-record.ts";
import { changeInventory } from "../inventory/change.ts";
import { open } from "../retrieval/retrieve.ts";

const requestWork = defineTurnRequest("workOnTask", async ({ turn, actor, user }, task: Task) => {
  if (!turn) return refuse("notInCombat", { name: nameFor(user, actor) });
  const tasks = tasksOf(turn);
  const charges = [{ ...workCharge(task), final: isLastAction(task) }];
  const after = isLastAction(task) ? withoutTask(tasks, task.id) : afterWork(tasks, task);
  return checkCharges(turn, charges) ?? recordCharges(turn, charges, { tasks: after });
});

async function work(acting: Acting, task: Task): Promise<Outcome> {
  const paid = await requestWork(acting, task);
  if (paid.ok && isLastAction(task))
    await postCard(acting.actor, { title: task.name, note: t("Task.finished") });
  return paid;
}

/** Begins a long task, such as a skill or a spell, and pays its first action. */
export function startTask(actor: Actor.Implementation, name: string, actions: number): Promise<Outcome> {
  return actFor(actor, "task", async (acting) => {
    if (typeof name !== "string" || name.trim() === "") return refuse("taskUnnamed");
    if (!Number.isInteger(actions) || actions < 1 || actions > MOST_TASK_ACTIONS)
      return refuse("badCount", { value: String(actions), least: 1, most: MOST_TASK_ACTIONS });
    return work(acting, newTask(foundry.utils.randomID(), name.trim(), actions, { kind: "none" }));
  });
}

/** Spends an action on a long task, by default the latest. That resumes one that is suspended. */
export function continueTask(actor: Actor.Implementation, taskId?: string): Promise<Outcome> {
  const job = async (acting: Acting): Promise<Outcome> => {
    const task = acting.turn && tasksOf(acting.turn).findLast(({ id }) => id === (taskId ?? id));
    if (!task) return refuse("noTask");
    if (task.goal.kind === "rearrange") return changeInventory(task.goal.operations, { quiet: true });
    const container = actor.items.get(task.id);
    return container ? open(container, { quiet: true }) : work(acting, task);
  };
  return actFor(actor, "task", job);
}

/** Suspends every task, or with `abandon` gives one up, in whichever combat it was begun. */
const requestStop = defineRequest<{ uuid: string; abandon?: string }>("stopTasks", {
  actors: ({ uuid }) => [uuid],
  async handle({ uuid, abandon }, user) {
    const acting = actingFor(findActor(uuid), user);
    if (!acting.ok) return acting;
    const turns = combatantsOf(acting.actor).flatMap((combatant) => turnOfCombatant(combatant) ?? []);
    const isStopped = ({ id, suspended }: Task): boolean =>
      abandon === undefined ? !suspended : id === abandon;
    const busy = turns.filter((turn) => tasksOf(turn).some(isStopped));
    if (abandon !== undefined && turns.length > 0 && busy.length === 0) return refuse("noTask");
    for (const turn of busy) {
      const tasks =
        abandon === undefined
          ? tasksOf(turn).map((task) => ({ ...task, suspended: true }))
          : withoutTask(tasksOf(turn), abandon);
      if (!(await writeRecord(turn.combatant, { tasks }))) return refuse("writeFailed");
    }
    return { ok: true };
  },
});

export async function suspendTasks({ uuid }: Actor.Implementation): Promise<Outcome> {
  return report(await requestStop({ uuid }));
}

export async function abandonTask({ uuid }: Actor.Implementation, taskId: string): Promise<Outcome> {
  return report(await requestStop({ uuid, abandon: String(taskId) }));
}
