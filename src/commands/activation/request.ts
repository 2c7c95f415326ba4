import { groupMessage, withNote } from "../../chat/card.ts";
import type { Message } from "../../chat/post.ts";
import { gmIds } from "../../chat/speaker.ts";
import { t } from "../../i18n.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { refuse } from "../../rules/refusal.ts";
import { posting, type Write } from "../../writer/write.ts";
import { adjusting, storedNumber } from "../combat/adjust.ts";
import { withFalls } from "../combat/falling.ts";
import { paymentOf } from "../costs/payment.ts";
import { defineTurnRequest } from "../costs/turn-request.ts";
import { planAct } from "../inventory/change.ts";
import { undoable } from "../undo/history.ts";
import { planReadyUse, pointsFor, type UseIntent } from "./plan.ts";
import { planResult, type UseResult } from "./results.ts";

/** `total` is that of the sender's roll, and `card` lacks what the use came to. The card's id names the use's undo. */
interface UseRequest extends UseIntent {
  total: number;
  /** The user's check failed. */
  failed?: boolean;
  card: Message;
  /** The figures in the area as the sender found it, so that the request goes to a tab that can write to them. */
  struck?: string[];
  /** Those of them that the sender can see. The card names no others. */
  seen?: string[];
}

/** What became of the figures that the card must not name. It is a use's card too, so that an Undo marks it. */
function tellingGm({ uuid }: FigureActor, { name }: Item.Implementation, lines: string[]): Write[] {
  const heading = {
    id: foundry.utils.randomID(),
    title: name,
    lines,
    alias: t("Spell.unseen"),
    whisper: gmIds(),
  };
  return lines.length > 0 ? [posting(groupMessage(heading, { kind: "activation", uuid }))] : [];
}

export const requestUse = defineTurnRequest<UseRequest, { amount: number }>(
  "activate",
  async (acting, { total, failed = false, card, seen = [], ...intent }) => {
    const use = planReadyUse(acting, intent);
    if (!use.ok) return use;
    if (!Number.isFinite(total)) return refuse("formulaInvalid", { formula: use.activation.formula });
    const results: UseResult[] = [];
    for (const struck of failed ? [] : use.struck) {
      const result = await planResult(use.item, use.activation, struck, Math.max(0, total));
      if (!result.ok) return result;
      results.push(result);
    }
    const { actor, user, sceneId } = acting;
    const amount = results[0]?.amount ?? 0;
    const isNamed = (result: UseResult): boolean =>
      result.actor === actor || (!result.token?.hidden && seen.includes(result.actor.uuid));
    const told = results.filter(({ text }) => text);
    const unseen = told.filter((result) => !isNamed(result)).map(({ text }) => text);
    const points = Math.min(pointsFor(use.activation, failed), storedNumber(actor, "pool.value"));
    const payment = use.payer && paymentOf(use.payer, [failed ? { ...use.charge, final: true } : use.charge]);
    const also = [
      ...(points ? [adjusting(actor, "pool.value", -points)] : []),
      ...(await withFalls(results.flatMap(({ act }) => act))),
      posting(
        told.filter(isNamed).reduce((message, { text }) => withNote(message, text), card),
        user,
      ),
      ...tellingGm(actor, use.item, unseen),
    ];
    // To undo a failure would be to roll again for nothing.
    if (failed) return { ok: true, amount, act: [...(payment?.act ?? []), ...also] };
    const [stepId, { operations }] = [String(card._id), use];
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
  ({ targetUuid, struck = [] }) => [targetUuid, ...struck],
);
