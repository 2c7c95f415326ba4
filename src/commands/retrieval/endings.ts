import { cardOf, type CardOf, flagsOf } from "../../chat/card.ts";
import { report } from "../../notify.ts";
import { type Acting, actingFor, payerOf } from "../../queries/acting.ts";
import { findActor, holderFor } from "../../queries/actors.ts";
import { recordOf, type TurnRecord } from "../../queries/combat/turn-record.ts";
import { combatantsOf } from "../../queries/combat/turn.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import type { Charge } from "../../rules/costs/turn.ts";
import { findEntry } from "../../rules/inventory/access.ts";
import { type Entry, Inventory, locationOf, sameDestination } from "../../rules/inventory/inventory.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { type NextStep, operationsOfStep, settingState } from "../../rules/retrieval/step.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { updating } from "../../writer/write.ts";
import { actFor } from "../costs/act.ts";
import { paymentOf } from "../costs/payment.ts";
import { defineTurnRequest } from "../costs/turn-request.ts";
import { recording } from "../costs/write-record.ts";
import { type ChangeOptions, planAct } from "../inventory/change.ts";

function entryOfStep(actor: Actor.Implementation, step: NextStep): Outcome<{ entry: Entry }> {
  const holder = holderFor(actor, step);
  return holder ? findEntry(new Inventory(holder.figure), step.itemId) : refuse("actorMissing");
}

/** The act that gives a roll its effect. A failure leaves the item half drawn, but only in combat. */
export async function planRollResult(
  { actor, user, turn, sceneId }: Acting,
  { id, step, success }: Pick<CardOf<"retrieval">, "id" | "step" | "success">,
  waive?: boolean,
): Promise<Planned> {
  const found = entryOfStep(actor, step);
  if (!found.ok) return found;
  if (success)
    return planAct({ operations: operationsOfStep(actor.uuid, found.entry, step), sceneId, waive }, user, {
      free: true,
    });
  if (!turn || step.kind === "open") return { ok: true };
  const also = [recording(turn.combatant, { draws: [{ id, step }] })];
  const operations = [settingState(actor.uuid, [step.itemId], { halfDrawn: true })];
  return planAct({ operations, sceneId }, user, { free: true, also });
}

/** The failed roll that left an item half drawn. */
export function drawOf(actor: Actor.Implementation, itemId: string): TurnRecord["draws"][number] | undefined {
  return combatantsOf(actor)
    .flatMap((combatant) => recordOf(combatant).draws)
    .find(({ step }) => step.itemId === itemId);
}

interface Ending {
  itemId: string;
  activity: "finish" | "putBack";
  waive?: boolean;
}

const requestEnding = defineTurnRequest("endDraw", async (acting, { itemId, activity, waive }: Ending) => {
  const { actor, user, sceneId } = acting;
  const entry = new Inventory(actor.figure).entries.get(itemId);
  if (!entry?.item.system?.halfDrawn) return refuse("notHalfDrawn");
  const step = drawOf(actor, itemId)?.step ?? { kind: "take", itemId, quantity: 1 };
  const operations =
    activity === "finish"
      ? operationsOfStep(actor.uuid, entry, step)
      : [settingState(actor.uuid, [itemId], { halfDrawn: false })];
  const payer = payerOf(acting, waive);
  const charges: Charge[] = [{ activity, cost: "action", name: entry.item.name }];
  const charging = payer ? { payment: paymentOf(payer, charges) } : { free: true };
  return (payer && checkCharges(payer, charges)) ?? planAct({ operations, sceneId, waive }, user, charging);
});

function endDraw(
  item: Item.Implementation,
  activity: Ending["activity"],
  options: ChangeOptions,
): Promise<Outcome> {
  const ending = { itemId: item.id ?? "", activity, waive: options.waive };
  return actFor(item.actor, `${activity} ${item.id}`, (acting) => requestEnding(acting, ending), options);
}

export function finishDrawing(item: Item.Implementation, options: ChangeOptions = {}): Promise<Outcome> {
  return endDraw(item, "finish", options);
}

export function putBack(item: Item.Implementation, options: ChangeOptions = {}): Promise<Outcome> {
  return endDraw(item, "putBack", options);
}

const requestConfirmation = defineRequest<string>("confirmRoll", {
  actors: () => [],
  async plan(messageId, user) {
    if (!user.isGM) return refuse("gmOnly");
    const message = game.messages.get(messageId);
    const card = message && cardOf(message);
    if (!message?.author || card?.kind !== "retrieval" || !card.pending) return refuse("repeated");
    // It takes effect with the rights of whoever rolled.
    const acting = actingFor(findActor(card.uuid), message.author, card.sceneId ?? null);
    if (!acting.ok) return acting;
    const found = entryOfStep(acting.actor, card.step);
    const hasLapsed = !found.ok || !sameDestination(locationOf(found.entry), card.from);
    const confirmed = updating(message, { flags: flagsOf({ pending: false }) });
    if (hasLapsed) return { ...refuse("rollLapsed"), act: [confirmed] };
    const planned = await planRollResult(acting, card);
    return planned.ok ? { ...planned, act: [...(planned.act ?? []), confirmed] } : planned;
  },
});

/** For the GM: lets a blind retrieval roll take effect. */
export async function confirmRoll(message: ChatMessage.Implementation): Promise<Outcome> {
  return report(await requestConfirmation(message?.id ?? ""));
}
