import { checkFormula } from "../../data/formulas.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { poolName } from "../../data/settings.ts";
import { type Acting, payerOf } from "../../queries/acting.ts";
import { activationOf, type AnyActivation } from "../../queries/activation.ts";
import { type FigureActor, findActor } from "../../queries/actors.ts";
import { aimAt, type Struck } from "../../queries/area.ts";
import type { CombatantTurn } from "../../queries/combat/turn.ts";
import { isConscious } from "../../queries/defeat.ts";
import { holderOf } from "../../queries/inventory/holder.ts";
import { chargeForUse, isReady, planTaking } from "../../rules/activation/plan.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import type { Charge } from "../../rules/costs/turn.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { isHidden } from "../../rules/retrieval/route.ts";
import { planChange } from "../inventory/plan.ts";

/** What a user asks for. */
export interface UseIntent {
  itemId: string;
  targetUuid: string;
  waive?: boolean;
}

export interface Use {
  item: Item.Implementation;
  activation: AnyActivation;
  target: FigureActor;
  /** The target, and then the others in its radius. */
  struck: Struck[];
  operations: Operation[];
  payer: CombatantTurn | null;
  charge: Charge;
  /** False while it has still to be retrieved. */
  ready: boolean;
  hidden: boolean;
}

/** Why an update's activation cannot be stored. A blank formula can, since the sheet saves one field at a time. */
export function checkActivationChange(item: Item.Implementation, changes: object): Refusal | null {
  const { system } = changes as { system?: { activation?: Partial<AnyActivation> | null } };
  const { formula, activity } = system?.activation ?? {};
  const stored = activationOf(item);
  const charged =
    activity === undefined || activity === stored?.activity
      ? null
      : chargeForUse(activity, activeRuleset().turn);
  if (charged && !charged.ok) return charged;
  return formula === undefined || formula === stored?.formula
    ? null
    : checkFormula(formula, { names: [], optional: true });
}

/** Why a figure's second pool cannot pay for a skill. */
export function checkPool(actor: FigureActor, { points = 0 }: AnyActivation): Refusal | null {
  const left = actor.system.pool.value;
  return points > left ? refuse("poolTooLow", { pool: poolName(), points, left }) : null;
}

/** What a use takes from the second pool. */
export function pointsFor({ points = 0 }: AnyActivation, failed: boolean): number {
  return failed ? Math.min(points, activeRuleset().checks.failedPoints) : points;
}

function planGear(
  { actor, user, sceneId }: Acting,
  { itemId, waive }: UseIntent,
): Outcome<Pick<Use, "operations" | "ready" | "hidden">> {
  const taking = planTaking(
    new Draft(holderOf(actor, sceneId, !!waive && user.isGM), activeRuleset()),
    itemId,
  );
  if (!taking.ok) return taking;
  const { entry, operations } = taking;
  const trial = operations.length > 0 ? planChange({ operations, sceneId, waive }, user, true) : taking;
  return trial.ok ? { ok: true, operations, ready: isReady(entry), hidden: isHidden(entry) } : trial;
}

/** Checks all that would bar a use wherever the thing is, so that nothing is retrieved in vain. */
export function planUse(acting: Acting, intent: UseIntent): Outcome<Use> {
  const { actor, user } = acting;
  const item = actor.items.get(intent.itemId);
  if (!item) return refuse("itemMissing");
  const activation = activationOf(item);
  if (!activation) return refuse("noActivation", { name: item.name });
  if (!isConscious(actor) && !(intent.waive && user.isGM)) return refuse("unconscious");
  const { formula, result, activity } = activation;
  if (result !== "none" && formula.trim() === "") return refuse("noActivationFormula", { name: item.name });
  const charged =
    checkFormula(formula, { names: [], optional: true }) ??
    checkPool(actor, activation) ??
    chargeForUse(activity, activeRuleset().turn);
  if (!charged.ok) return charged;
  const aimed = aimAt(acting, item, findActor(intent.targetUuid));
  if (!aimed.ok) return aimed;
  const taking =
    item.type === "skill"
      ? { ok: true as const, operations: [], ready: true, hidden: false }
      : planGear(acting, intent);
  if (!taking.ok) return taking;
  const payer = payerOf(acting, intent.waive);
  return {
    ...taking,
    ...aimed,
    item,
    activation,
    payer,
    charge: charged.charge,
    ready: taking.ready || !payer,
  };
}

/** Plans a use that can be made now. The sender calls it before it rolls, and the writer to check the request. */
export function planReadyUse(acting: Acting, intent: UseIntent): Outcome<Use> {
  const use = planUse(acting, intent);
  if (!use.ok) return use;
  if (!use.ready) return refuse("notReady", { name: use.item.name });
  return (use.payer && checkCharges(use.payer, [use.charge])) ?? use;
}
