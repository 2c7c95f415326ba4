import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import { describeCharge, describeCost } from "../../queries/combat/labels.ts";
import { recordOf, type TurnRecord } from "../../queries/combat/turn-record.ts";
import { type CombatantTurn, isConscious, tasksOf, turnOf } from "../../queries/combat/turn.ts";
import { isDefeated } from "../../queries/inventory/fallen.ts";
import { isBeside, spotOf, tokenFor } from "../../queries/inventory/reach.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { chargesForPlan } from "../../rules/costs/plan.ts";
import {
  actionsFor,
  afterWork,
  isLastAction,
  newTask,
  type Task,
  withoutTask,
  workCharge,
} from "../../rules/costs/tasks.ts";
import { budgetOf, type Charge, totalCost } from "../../rules/costs/turn.ts";
import type { Notice, Operation, Plan } from "../../rules/inventory/operations.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { enqueue } from "../../writer/queue.ts";
import { recordCharges, strikeSpend, withCharges } from "./spend.ts";

/** What an inventory change costs in combat. Its functions are called on the writer. */
export interface Payment {
  /** The cost in words, for the what-if. */
  description: string;
  spendId: string;
  /** Present if the change is a long task with more than one action to go. It is then called in place of the change. */
  defer?: (gestureId?: string) => Promise<Outcome<{ itemIds: string[]; notices: Notice[] }>>;
  /** Called just before the change is made. */
  pay: (gestureId?: string) => Promise<Outcome>;
  /** Called when the change fails or is undone. */
  refund: () => Promise<Outcome>;
  /** The payer, and its record as it will be. Any client may call this. */
  foresee?: () => [Combatant.Implementation, TurnRecord];
}

export const REFUND_RETRY_MS = 3000;

type PaymentOutcome = Outcome<{ payment: Payment | null }>;

function recordAfter(
  turn: CombatantTurn,
  charges: readonly Charge[],
  tasks: Task[],
): [Combatant.Implementation, TurnRecord] {
  const spent = withCharges(turn, charges, foundry.utils.randomID());
  return [turn.combatant, { ...recordOf(turn.combatant), ...spent, tasks }];
}

function ofGesture(charges: readonly Charge[], gestureId: string | undefined): readonly Charge[] {
  return gestureId ? charges.map((charge) => ({ ...charge, gestureId })) : charges;
}

/** The payment for charges that have already been checked. `finished` is the long task that they end. */
export function paymentOf(turn: CombatantTurn, charges: readonly Charge[], finished?: Task): Payment {
  const { combatant, rules } = turn;
  const spendId = foundry.utils.randomID();
  const withGear = charges.map((charge) => ({ ...charge, gear: true }));
  const others = (): Task[] => withoutTask(tasksOf(turn), finished?.id ?? "");
  const isInCombat = (): boolean =>
    !!game.combats.get(combatant.parent?.id ?? "")?.combatants.has(combatant.id ?? "");
  const refund = async (): Promise<Outcome> => {
    const tasks = finished?.done ? [...others(), finished] : others();
    if (!isInCombat() || (await strikeSpend(combatant, spendId, { tasks }))) return { ok: true };
    setTimeout(() => void enqueue(refund), REFUND_RETRY_MS);
    return refuse("writeFailed");
  };
  return {
    description: describeCost(totalCost(charges, rules), rules),
    spendId,
    pay: (gestureId) => recordCharges(turn, ofGesture(withGear, gestureId), { tasks: others() }, spendId),
    refund,
    foresee: () => recordAfter(turn, withGear, others()),
  };
}

function paymentOfTask(turn: CombatantTurn, task: Task): PaymentOutcome {
  const charges = [workCharge(task)];
  const refusal = checkCharges(turn, charges);
  if (refusal) return refusal;
  const payment = paymentOf(turn, charges, task);
  if (isLastAction(task)) return { ok: true, payment };
  const details = { name: task.name, done: task.done + 1, actions: task.actions };
  const tasks = (): Task[] => afterWork(tasksOf(turn), task);
  const foresee: Payment["foresee"] = () => recordAfter(turn, charges, tasks());
  const defer: Payment["defer"] = async (gestureId) => {
    const paid = await recordCharges(turn, ofGesture(charges, gestureId), { tasks: tasks() });
    return paid.ok ? { ok: true, itemIds: [], notices: [{ code: "taskProgress", details }] } : paid;
  };
  return { ok: true, payment: { ...payment, description: t("Task.payment", details), defer, foresee } };
}

/** Asking for the same change again goes on with its task. Opening a container is one task by whichever route. */
function taskFor(
  turn: CombatantTurn,
  charges: readonly Charge[],
  operations: readonly Operation[],
): Task | undefined {
  const [first, second] = operations;
  const opensOne = first?.kind === "setState" && first.state.opened && first.itemIds.length === 1 && !second;
  const id = opensOne && charges.every(({ activity }) => activity === "open") ? first.itemIds[0] : undefined;
  const asked = JSON.stringify(operations);
  const begun = tasksOf(turn).find((task) =>
    task.goal.kind === "rearrange" ? JSON.stringify(task.goal.operations) === asked : task.id === id,
  );
  const fitsTurn = totalCost(charges, turn.rules) <= budgetOf(turn);
  if (begun || fitsTurn || operations.some(({ kind }) => kind === "add")) return begun;
  const last = charges.findLast(({ cost }) => cost !== "free");
  const name =
    last && charges.every((each) => each.name === last.name) ? describeCharge(last) : t("Task.rearrange");
  const goal: Task["goal"] = id ? { kind: "open" } : { kind: "rearrange", operations };
  return newTask(id ?? foundry.utils.randomID(), name, actionsFor(charges, turn.rules), goal);
}

function isAwake(key: string): boolean {
  const actor = findActor(key);
  return !!actor && isConscious(actor) && !isDefeated(actor);
}

/** Distance can be checked only if both have tokens on the same scene. */
function standsBeside({ combatant: { token } }: CombatantTurn, key: string): boolean {
  const actor = findActor(key);
  const other = token && actor && tokenFor(actor, token.parent?.id ?? null);
  if (!other || other.parent !== token.parent) return true;
  return isBeside(token, spotOf(other)) || isBeside(other, spotOf(token));
}

/** The cost of a plan to those in a combat, or why they cannot afford it. Null where nothing is charged. */
export function paymentFor(
  plan: Plan,
  operations: readonly Operation[],
  user: User.Implementation,
  sceneId: string | null,
): PaymentOutcome {
  let payment: Payment | null = null;
  for (const key of plan.drafts.keys()) {
    const actor = findActor(key);
    const turn = actor && turnOf(actor, sceneId);
    if (!turn) continue;
    const asked = chargesForPlan(plan, operations, {
      key,
      paysForAdding: !user.isGM,
      isAwake,
      standsBeside: (other) => standsBeside(turn, other),
    });
    if (!asked.ok) return asked;
    const { charges } = asked;
    if (charges.length === 0) continue;
    const task = taskFor(turn, charges, operations);
    const charged: PaymentOutcome = task
      ? paymentOfTask(turn, task)
      : (checkCharges(turn, charges) ?? { ok: true, payment: paymentOf(turn, charges) });
    if (!charged.ok) return charged;
    if (totalCost(charges, turn.rules) === 0) continue;
    // One change has one payer. A second is possible only if two figures are on their turn in different combats.
    if (payment) return refuse("offTurn");
    payment = charged.payment;
  }
  return { ok: true, payment };
}
