import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import { describeCharge, describePrice } from "../../queries/combat/labels.ts";
import { type Fighter, fighterOf, tasksOf } from "../../queries/combat/turn.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import {
  actionsFor,
  afterWork,
  isLastAction,
  newTask,
  type Task,
  withoutTask,
  workCharge,
} from "../../rules/costs/tasks.ts";
import { budgetOf, type Charge, totalPrice } from "../../rules/costs/turn.ts";
import type { Notice, Operation, Plan } from "../../rules/inventory/operations.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { enqueue } from "../../writer/queue.ts";
import { chargesOf } from "./charges.ts";
import { recordCharges, strikeSpend } from "./spend.ts";

/** What an inventory change costs in combat. Its functions are called on the writer. */
export interface Toll {
  /** The cost in words, for the what-if. */
  description: string;
  spendId: string;
  /** Present if the change is a long task with more than one action to go. It is then called in place of the change. */
  defer?: () => Promise<Outcome<{ itemIds: string[]; notices: Notice[] }>>;
  /** Called just before the change is made. */
  pay: () => Promise<Outcome>;
  /** Called when the change fails or is undone. */
  refund: () => Promise<Outcome>;
}

const REFUND_RETRY_MS = 3000;

type Charged = Outcome<{ toll: Toll | null }>;

/** The toll of some charges that have been checked. `finished` is the long task that they end. */
export function tollOf(fighter: Fighter, charges: readonly Charge[], finished?: Task): Toll {
  const { combatant, rules } = fighter;
  const spendId = foundry.utils.randomID();
  const others = (): Task[] => withoutTask(tasksOf(fighter), finished?.id ?? "");
  const isFighting = (): boolean =>
    !!game.combats.get(combatant.parent?.id ?? "")?.combatants.has(combatant.id ?? "");
  const refund = async (): Promise<Outcome> => {
    const tasks = finished?.done ? [...others(), finished] : others();
    if (!isFighting() || (await strikeSpend(combatant, spendId, { tasks }))) return { ok: true };
    setTimeout(() => void enqueue(refund), REFUND_RETRY_MS);
    return refuse("writeFailed");
  };
  return {
    description: describePrice(totalPrice(charges, rules), rules),
    spendId,
    pay: () =>
      recordCharges(
        fighter,
        charges.map((charge) => ({ ...charge, gear: true })),
        { tasks: others() },
        spendId,
      ),
    refund,
  };
}

function tollOfTask(fighter: Fighter, task: Task): Charged {
  const charges = [workCharge(task)];
  const refusal = checkCharges(fighter, charges);
  if (refusal) return refusal;
  const toll = tollOf(fighter, charges, task);
  if (isLastAction(task)) return { ok: true, toll };
  const details = { name: task.name, done: task.done + 1, actions: task.actions };
  const defer: Toll["defer"] = async () => {
    const paid = await recordCharges(fighter, charges, { tasks: afterWork(tasksOf(fighter), task) });
    return paid.ok ? { ok: true, itemIds: [], notices: [{ code: "taskProgress", details }] } : paid;
  };
  return { ok: true, toll: { ...toll, description: t("Task.toll", details), defer } };
}

/** Asking for the same change again goes on with its task. Opening a container is one task by whichever route. */
function taskFor(
  fighter: Fighter,
  charges: readonly Charge[],
  operations: readonly Operation[],
): Task | undefined {
  const [first, second] = operations;
  const opensOne = first?.kind === "setState" && first.state.opened && first.itemIds.length === 1 && !second;
  const id = opensOne && charges.every(({ activity }) => activity === "open") ? first.itemIds[0] : undefined;
  const asked = JSON.stringify(operations);
  const begun = tasksOf(fighter).find((task) =>
    task.goal.kind === "rearrange" ? JSON.stringify(task.goal.operations) === asked : task.id === id,
  );
  const fitsTurn = totalPrice(charges, fighter.rules) <= budgetOf(fighter);
  if (begun || fitsTurn || operations.some(({ kind }) => kind === "add")) return begun;
  const last = charges.findLast(({ cost }) => cost !== "free");
  const name =
    last && charges.every((each) => each.name === last.name) ? describeCharge(last) : t("Task.rearrange");
  const goal: Task["goal"] = id ? { kind: "open" } : { kind: "rearrange", operations };
  return newTask(id ?? foundry.utils.randomID(), name, actionsFor(charges, fighter.rules), goal);
}

/** The cost of a plan to those in a fight, or why they cannot afford it. Null where nothing is charged. */
export function tollFor(
  plan: Plan,
  operations: readonly Operation[],
  user: User.Implementation,
  sceneId: string | null,
): Charged {
  let toll: Toll | null = null;
  for (const key of plan.drafts.keys()) {
    const actor = findActor(key);
    const fighter = actor && fighterOf(actor, sceneId);
    if (!fighter) continue;
    const price = chargesOf(fighter, plan, operations, user);
    if (!price.ok) return price;
    const { charges } = price;
    if (charges.length === 0) continue;
    const task = taskFor(fighter, charges, operations);
    const charged: Charged = task
      ? tollOfTask(fighter, task)
      : (checkCharges(fighter, charges) ?? { ok: true, toll: tollOf(fighter, charges) });
    if (!charged.ok) return charged;
    if (totalPrice(charges, fighter.rules) === 0) continue;
    // Only figures in two different combats can both be on their turn.
    if (toll) return refuse("offTurn");
    toll = charged.toll;
  }
  return { ok: true, toll };
}
