import { cardOf, updateCard } from "../../chat/card.ts";
import { isDown } from "../../queries/combat/turn.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { enqueue } from "../../writer/queue.ts";
import { liftMarks } from "../combat/damage.ts";
import { type Payment, paymentOf, REFUND_RETRY_MS } from "../costs/payment.ts";
import { type Acting, defineTurnRequest } from "../costs/turn-request.ts";
import { applyChange } from "../inventory/change.ts";
import { rememberPayment } from "../inventory/undo-history.ts";
import { planReadyUse, type Use, type UseIntent } from "./plan.ts";
import { applyResults, type Reversal } from "./results.ts";

const MOST_RETRIES = 20;

/** Takes writes back, the last first. Those that fail are tried again later. */
async function reverseAll(reversals: readonly Reversal[], retries: number = MOST_RETRIES): Promise<Outcome> {
  const failed: Reversal[] = [];
  for (const reverse of reversals.toReversed()) if (!(await reverse())) failed.unshift(reverse);
  if (failed.length === 0) return { ok: true };
  if (retries > 0) setTimeout(() => void enqueue(() => reverseAll(failed, retries - 1)), REFUND_RETRY_MS);
  return refuse("writeFailed");
}

async function markUndone(messageId: string): Promise<void> {
  const message = game.messages.get(messageId);
  const card = message && cardOf(message);
  if (card?.kind === "activation" && message?.isOwner) await updateCard(message, { ...card, undone: true });
}

/**
 * A use's cost and results together, as the payment for its item. So they are taken back if the item cannot be taken,
 * and by every way of undoing a change of gear.
 */
function paymentOfUse({ actor }: Acting, use: Use, total: number): Payment & { amount: number } {
  const cost = use.payer && paymentOf(use.payer, [use.charge]);
  const reversals: Reversal[] = [];
  const payment = {
    description: cost?.description ?? "",
    spendId: cost?.spendId ?? foundry.utils.randomID(),
    amount: 0,
    async pay(): Promise<Outcome> {
      const paid = await cost?.pay();
      if (paid && !paid.ok) return paid;
      const applied = await applyResults(actor, use, total, reversals);
      if (applied.ok) payment.amount = applied.amount;
      else await payment.refund();
      return applied;
    },
    async refund(): Promise<Outcome> {
      const reversed = await reverseAll(reversals.splice(0));
      const refunded = await cost?.refund();
      await markUndone(payment.spendId);
      return refunded && !refunded.ok ? refunded : reversed;
    },
  };
  return payment;
}

async function payAlone({ actor, user, sceneId }: Acting, payment: Payment): Promise<Outcome> {
  const paid = await payment.pay();
  if (paid.ok) rememberPayment(actor.uuid, { user, payment, sceneId });
  return paid;
}

/** `total` is that of the sender's roll. The use's spend and its card share `id`. */
export const requestUse = defineTurnRequest<UseIntent & { total: number }, { id: string; amount: number }>(
  "activate",
  async (acting, { total, ...intent }) => {
    const use = planReadyUse(acting, intent);
    if (!use.ok) return use;
    if (!Number.isFinite(total)) return refuse("formulaInvalid", { formula: use.activation.formula });
    const { operations, target } = use;
    const wasDown = isDown(target);
    const payment = paymentOfUse(acting, use, Math.max(0, total));
    const change = { operations, sceneId: acting.sceneId, waive: intent.waive };
    const outcome = await (operations.length > 0
      ? applyChange(change, acting.user, { payment })
      : payAlone(acting, payment));
    if (!outcome.ok) return outcome;
    if (wasDown && !isDown(target)) await liftMarks(target);
    return { ok: true, id: payment.spendId, amount: payment.amount };
  },
  ({ targetUuid }) => [targetUuid],
);
