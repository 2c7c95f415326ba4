import { withNote } from "../../chat/card.ts";
import type { Message } from "../../chat/post.ts";
import { t } from "../../i18n.ts";
import { givenEffects } from "../../queries/activation.ts";
import { type FigureActor, publicName } from "../../queries/actors.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { type Act, posting, updating, type Write } from "../../writer/write.ts";
import { planDamage, planHealing } from "../combat/damage.ts";
import { givingEffects } from "../combat/timed-effects.ts";
import { paymentOf } from "../costs/payment.ts";
import { defineTurnRequest } from "../costs/turn-request.ts";
import { planAct } from "../inventory/change.ts";
import { undoable } from "../undo/history.ts";
import { planReadyUse, type Use, type UseIntent } from "./plan.ts";

/** `total` is that of the sender's roll, and `card` lacks what the use came to. The card's id names the use's undo. */
interface UseRequest extends UseIntent {
  total: number;
  card: Message;
}

/** `amount` is the hit points that the target gains or loses. */
async function planResult(
  { target, activation }: Use,
  total: number,
): Promise<Outcome<{ amount: number; act: Act }>> {
  if (activation.result === "none") return { ok: true, amount: 0, act: [] };
  const planned =
    activation.result === "heal" ? planHealing(target, total) : await planDamage(target, total, false);
  return planned.ok ? { ...planned, amount: "healed" in planned ? planned.healed : planned.taken } : planned;
}

function drawingPoints(user: FigureActor, points: number): Write {
  const stored = (user._source.system as { pool: { value: number } }).pool.value;
  return updating(user, { system: { pool: { value: stored - Math.min(points, stored) } } });
}

function describeResult({ item, activation: { result }, target }: Use, amount: number): string {
  const name = publicName(target);
  const effects = givenEffects(item).map((effect) => effect.name);
  const results = [
    result !== "none" && t(`Activation.card.${result}`, { name, count: amount }),
    effects.length > 0 && t("Activation.card.effects", { name, effects: effects.join(", ") }),
  ];
  return results.filter(Boolean).join(" ");
}

export const requestUse = defineTurnRequest<UseRequest, { amount: number }>(
  "activate",
  async (acting, { total, card, ...intent }) => {
    const use = planReadyUse(acting, intent);
    if (!use.ok) return use;
    if (!Number.isFinite(total)) return refuse("formulaInvalid", { formula: use.activation.formula });
    const result = await planResult(use, Math.max(0, total));
    if (!result.ok) return result;
    const { actor, user, sceneId } = acting;
    const { amount } = result;
    const {
      operations,
      activation: { points },
    } = use;
    const payment = use.payer && paymentOf(use.payer, [use.charge]);
    const also = [
      ...(points ? [drawingPoints(actor, points)] : []),
      ...givingEffects(use.item, use.target),
      ...result.act,
      posting(withNote(card, describeResult(use, amount)), user),
    ];
    const stepId = String(card._id);
    if (operations.length === 0) {
      const step = { stepId, spendId: payment?.spendId, user, sceneId, key: actor.uuid };
      return { ok: true, amount, act: undoable([...(payment?.act ?? []), ...also], undefined, step) };
    }
    const planned = await planAct({ operations, sceneId, waive: intent.waive }, user, {
      payment,
      also,
      stepId,
    });
    return planned.ok ? { ok: true, amount, act: planned.act } : planned;
  },
  ({ targetUuid }) => [targetUuid],
);
