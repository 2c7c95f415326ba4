import { t } from "../../i18n.ts";
import { findActor, tokensOf } from "../../queries/actors.ts";
import { describeCharge, describeCostOf } from "../../queries/combat/labels.ts";
import type { TurnRecord } from "../../queries/combat/turn-record.ts";
import { type CombatantTurn, tasksOf, turnOf } from "../../queries/combat/turn.ts";
import { isConscious } from "../../queries/defeat.ts";
import type { Seen } from "../../queries/seen.ts";
import { isBeside } from "../../queries/space/distance.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { chargesForPlan } from "../../rules/costs/plan.ts";
import {
  actionsFor,
  afterWork,
  isLastAction,
  isOpening,
  newOpening,
  newTask,
  type Task,
  withoutTask,
  workCharge,
} from "../../rules/costs/tasks.ts";
import { budgetOf, type Charge, totalCost } from "../../rules/costs/turn.ts";
import type { Notice, Operation, Plan } from "../../rules/inventory/operations.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Act } from "../../writer/write.ts";
import { charging, withCharges } from "./spend.ts";

/** What an inventory change costs in combat. */
export interface Payment {
  /** The cost in words, for the what-if. */
  description: string;
  spendId: string;
  act: Act;
  /** The payer, and the lists of its record that change. */
  record: [Combatant.Implementation, Partial<TurnRecord>];
  /** Present if the change is a long task with more than one action to go. The action is then paid, and nothing moves. */
  progress?: Notice;
}

type PaymentOutcome = Outcome<{ payment: Payment | null }>;

function paying(turn: CombatantTurn, charges: readonly Charge[], tasks: Task[]): Payment {
  const spendId = foundry.utils.randomID();
  return {
    description: describeCostOf(charges, turn.rules),
    spendId,
    act: charging(turn, charges, { tasks }, spendId),
    record: [turn.combatant, { ...withCharges(turn, charges, spendId), tasks }],
  };
}

/** The payment for charges that have already been checked. `finished` is the long task that they end. */
export function paymentOf(turn: CombatantTurn, charges: readonly Charge[], finished?: Task): Payment {
  const withGear = charges.map((charge) => ({ ...charge, gear: true }));
  return paying(turn, withGear, withoutTask(tasksOf(turn), finished?.id ?? ""));
}

function paymentOfTask(turn: CombatantTurn, task: Task): PaymentOutcome {
  const charges = [workCharge(task)];
  const refusal = checkCharges(turn, charges);
  if (refusal) return refusal;
  if (isLastAction(task)) return { ok: true, payment: paymentOf(turn, charges, task) };
  const details = { name: task.name, done: task.done + 1, actions: task.actions };
  const payment = paying(turn, charges, afterWork(tasksOf(turn), task));
  return {
    ok: true,
    payment: {
      ...payment,
      description: t("Task.payment", details),
      progress: { code: "taskProgress", details },
    },
  };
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
    task.goal.kind === "rearrange" ? JSON.stringify(task.goal.operations) === asked : isOpening(task, id),
  );
  const fitsTurn = totalCost(charges, turn.rules) <= budgetOf(turn);
  if (begun || fitsTurn || operations.some(({ kind }) => kind === "add")) return begun;
  const last = charges.findLast(({ cost }) => cost !== "free");
  const name =
    last && charges.every((each) => each.name === last.name) ? describeCharge(last) : t("Task.rearrange");
  const actions = actionsFor(charges, turn.rules);
  return id
    ? newOpening(id, name, actions)
    : newTask(foundry.utils.randomID(), name, actions, { kind: "rearrange", operations });
}

function isAwake(key: string): boolean {
  const actor = findActor(key);
  return !!actor && isConscious(actor);
}

/** Distance can be checked only if both have tokens on the same scene. */
function standsBeside({ combatant: { token } }: CombatantTurn, key: string): boolean {
  const actor = findActor(key);
  if (!token || !actor) return true;
  const others = tokensOf(actor).filter(({ parent }) => parent === token.parent);
  return others.length === 0 || others.some((other) => isBeside(token, other));
}

/** The cost of a plan to those in a combat, or why they cannot afford it. Null where nothing is charged. */
export function paymentFor(
  plan: Plan,
  operations: readonly Operation[],
  user: User.Implementation,
  sceneId: string | null,
  seen: Seen,
): PaymentOutcome {
  let payment: Payment | null = null;
  for (const key of plan.drafts.keys()) {
    const actor = findActor(key);
    const turn = actor && turnOf(actor, sceneId, seen);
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
