import { activeRuleset } from "../../data/ruleset-setting.ts";
import { type Acting, payerOf } from "../../queries/acting.ts";
import { holderFor } from "../../queries/actors.ts";
import { describeCharge } from "../../queries/combat/labels.ts";
import { type CombatantTurn, tasksOf } from "../../queries/combat/turn.ts";
import { holderOf } from "../../queries/inventory/holder.ts";
import { checkAtLock } from "../../queries/inventory/locks.ts";
import { permit } from "../../queries/inventory/permission.ts";
import { isLastAction, isOpening, newOpening, type Task } from "../../rules/costs/tasks.ts";
import type { Charge } from "../../rules/costs/turn.ts";
import { findEntry, findTouchable, isInReach } from "../../rules/inventory/access.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import { type Entry, Inventory, named, rootOf } from "../../rules/inventory/inventory.ts";
import { bearsKey } from "../../rules/inventory/keys.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { checkPortion } from "../../rules/inventory/stacks.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { type Attempt, attemptsAt, chooseAttempt } from "../../rules/retrieval/attempt.ts";
import { checkHands } from "../../rules/retrieval/plan.ts";
import { routeTo, routeToOpen } from "../../rules/retrieval/route.ts";
import { type NextStep, operationsOfStep, settingState, stepOf } from "../../rules/retrieval/step.ts";
import { planChange } from "../inventory/plan.ts";

/** What a user asks for. */
export interface Intent extends Pick<NextStep, "stash"> {
  itemId: string;
  aim: "take" | "open";
  method?: Attempt["method"];
  quantity: number;
  waive?: boolean;
}

/** The next step toward it. */
export interface Next extends Pick<Attempt, "leg" | "dice"> {
  step: NextStep;
  operations: Operation[];
  payer: CombatantTurn | null;
  charge: Charge;
  /** The long task that the step is an action of. */
  task?: Task;
}

function taskOf(payer: CombatantTurn | null, { leg }: Attempt, step: NextStep): Task | undefined {
  if (!payer || leg.kind !== "open" || step.kind !== "open") return undefined;
  const name = describeCharge({ activity: "open", ...named(leg.entry) });
  const { itemId, stash } = step;
  return (
    tasksOf(payer).find((task) => isOpening(task, itemId, stash)) ??
    newOpening(itemId, name, leg.actions, stash)
  );
}

/** The item that is asked for. One in a stash or on a fallen figure can only be opened, and only if this very figure gets at it. */
function findGoal(
  { actor, user, sceneId }: Acting,
  { itemId, aim, stash, waive }: Intent,
): Outcome<{ draft: Draft; entry: Entry }> {
  const waived = !!waive && user.isGM;
  const holder = holderFor(actor, { stash });
  if (!holder || (stash && aim !== "open")) return refuse("actorMissing");
  const draft = new Draft(holderOf(holder, sceneId, waived), activeRuleset());
  if (stash) {
    const permitted = permit(settingState(stash, [itemId], { opened: true }), user, sceneId, true);
    if (!permitted.ok) return permitted;
    const tooFar = waived ? null : checkAtLock(actor, holder, user, sceneId);
    if (tooFar) return tooFar;
  }
  const found = (stash ? findTouchable : findEntry)(draft, itemId);
  return found.ok ? { ...found, draft } : found;
}

/** Plans from current data. The sender calls it to learn what to roll, and the writer to check the request. */
export function planNext(acting: Acting, intent: Intent): Outcome<Next> {
  const { aim, method, quantity, stash, waive } = intent;
  const { actor, user, sceneId } = acting;
  const rules = activeRuleset().retrieval;
  const found = findGoal(acting, intent);
  if (!found.ok) return found;
  const { draft, entry } = found;
  const theirs = stash ? { hasKey: bearsKey(new Inventory(actor.figure), entry.item) } : undefined;
  const route = aim === "take" ? routeTo(entry, rules) : routeToOpen(entry, rules, theirs);
  if (!route.ok) return route;
  if (!isInReach(entry, [draft])) return refuse("notBeside", named(rootOf(entry)));

  const payer = payerOf(acting, waive);
  const chosen = chooseAttempt(attemptsAt(entry, route.legs, rules, payer), method);
  if (!chosen.ok) return chosen;
  const { leg } = chosen.attempt;
  const needsHand = aim === "take" && leg.kind === "take";
  const refusal = checkPortion(entry, quantity) ?? (needsHand ? checkHands(draft, entry) : null);
  if (refusal) return refusal;

  const step = { ...stepOf(leg, aim === "take" ? entry : null, quantity), ...(stash && { stash }) };
  const operations = operationsOfStep(actor.uuid, leg.entry, step);
  const trial = planChange({ operations, sceneId, waive }, user, true);
  if (!trial.ok) return trial;
  const task = taskOf(payer, chosen.attempt, step);
  // A lock is rolled for on the last action of opening.
  const dice = task && !isLastAction(task) ? null : chosen.attempt.dice;
  const charge = { ...chosen.attempt.charge, ...named(leg.entry), taskId: task?.id };
  return { ok: true, leg, dice, step, operations, payer, charge, task };
}
