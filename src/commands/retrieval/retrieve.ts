import { type Card, postCard } from "../../chat/card.ts";
import { isRollingBlind } from "../../chat/audience.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { describeChance } from "../../queries/combat/labels.ts";
import { tasksOf, turnOf } from "../../queries/combat/turn.ts";
import { foreseenNow, seeing } from "../../queries/foreseen.ts";
import { checkModifier } from "../../rules/combat/checks.ts";
import { afterWork, isLastAction } from "../../rules/costs/tasks.ts";
import { locationOf, named } from "../../rules/inventory/inventory.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { chanceOf, highestSuccess } from "../../rules/retrieval/odds.ts";
import { isHidden, isShut, isWornSuit } from "../../rules/retrieval/route.ts";
import type { NextStep } from "../../rules/retrieval/step.ts";
import { withHooks } from "../../writer/with-hooks.ts";
import { actFor } from "../costs/act.ts";
import { paymentOf } from "../costs/payment.ts";
import { recordCharges, strikeSpend } from "../costs/spend.ts";
import { type Acting, defineTurnRequest } from "../costs/turn-request.ts";
import { writeRecord } from "../costs/write-record.ts";
import { applyChange } from "../inventory/change.ts";
import { sendGesture } from "../inventory/pending-gestures.ts";
import type { Change, GestureRef } from "../inventory/plan.ts";
import { type Intent, type Next, planNext } from "./intent.ts";
import { finishDrawing, settle } from "./settle.ts";

export interface RetrieveOptions extends Partial<Pick<Intent, "method" | "quantity" | "waive">> {
  /** Adds to adjDX for this roll. */
  modifier?: number;
  /** Leaves it to the caller to tell the user of a refusal. */
  quiet?: boolean;
}

/** `success` is null while a blind roll waits for the GM, and false while a long task has actions to go. */
export type Retrieved = Outcome<{ step: NextStep; success: boolean | null }>;

/** Shows a roll in place of posting it, for a caller that puts it on a card of its own. */
type Show = (card: Card) => Promise<void>;

interface Request {
  intent: Intent;
  /** What the sender planned, and rolled for. */
  expected: Pick<Next, "step" | "dice">;
  /** The roll, its spend and its message share `id`. */
  roll: { id: string; success: boolean | null } | null;
  gesture?: GestureRef;
}

async function paid(
  { user, sceneId }: Acting,
  { payer, charge, task, operations }: Next,
  { waive, gesture }: Pick<Change, "waive" | "gesture">,
): Promise<Outcome> {
  if (payer && task && !isLastAction(task))
    return recordCharges(payer, [charge], { tasks: afterWork(tasksOf(payer), task) });
  const change = { operations, sceneId, waive, gesture };
  return applyChange(change, user, payer ? { payment: paymentOf(payer, [charge], task) } : { free: true });
}

/** The roll is written down before it takes effect, so that a break in between never grants a second one. */
async function rolled(
  acting: Acting,
  next: Next,
  { id, success }: NonNullable<Request["roll"]>,
  waive?: boolean,
): Promise<Outcome> {
  const { payer, charge, task, step } = next;
  const verdict = success === null ? null : { id, step, success };
  const before = payer ? tasksOf(payer) : [];
  const tasks = task ? afterWork(before, task) : before;
  const spent = payer && (await recordCharges(payer, [{ ...charge, final: true }], { tasks }, id));
  if (spent && !spent.ok) return spent;
  const outcome: Outcome = verdict ? await settle({ ...acting, turn: payer }, verdict, waive) : { ok: true };
  if (spent && !outcome.ok) await strikeSpend(payer.combatant, spent.spendId, { tasks: before });
  // Drop the finished task, or it could be resumed if the container is closed again.
  else if (payer && task && verdict?.success) await writeRecord(payer.combatant, { tasks: tasksOf(payer) });
  return outcome;
}

const requestStep = defineTurnRequest(
  "retrieve",
  async (acting, { intent, expected, roll, gesture }: Request) => {
    const next = planNext(acting, intent);
    if (!next.ok) return next;
    const { step, dice } = next;
    const isSame =
      dice === expected.dice && step.kind === expected.step.kind && step.itemId === expected.step.itemId;
    if (!isSame || (dice === null) !== (roll === null)) return refuse("repeated");
    const { waive } = intent;
    const outcome = await (roll ? rolled(acting, next, roll, waive) : paid(acting, next, { waive, gesture }));
    return outcome.ok ? { ok: true } : outcome;
  },
);

/** A step that needs no roll has a known result, which a gesture shows at once. */
function payFor(acting: Acting, intent: Intent, next: Next, isGesture: boolean): Promise<Outcome> {
  const { step, dice, operations, payer, charge, task } = next;
  const { actor, sceneId } = acting;
  const send = ({ gesture }: Partial<Change>): Promise<Outcome> =>
    requestStep(acting, { intent, expected: { step, dice }, roll: null, gesture });
  if (!isGesture || (task && !isLastAction(task))) return send({});
  return sendGesture({ operations, sceneId, waive: intent.waive }, send, () => {
    const turn = payer && turnOf(actor, sceneId);
    return turn && paymentOf(turn, [charge], task);
  });
}

/** The dice are thrown first and shown last, so a request that is refused leaves no roll in the chat. */
async function rollFor(
  acting: Acting,
  intent: Intent,
  next: Next,
  dice: number,
  modifier: number,
  show: Show = (card) => postCard(acting.actor, card),
): Promise<Retrieved> {
  const { actor } = acting;
  const { step, leg } = next;
  const { automaticResults } = activeRuleset().retrieval;
  const target = actor.system.derived.adjDex + modifier;
  const [from, secret] = [locationOf(leg.entry), isHidden(leg.entry)];
  const roll = await new Roll(`${dice}d6`).evaluate();
  const success = roll.total <= highestSuccess(dice, target, automaticResults);
  const [id, pending] = [foundry.utils.randomID(), isRollingBlind()];
  const known = pending ? null : success;
  const outcome = await requestStep(acting, {
    intent,
    expected: { step, dice },
    roll: { id, success: known },
  });
  if (!outcome.ok) return outcome;
  const chance = describeChance(chanceOf(dice, target, automaticResults));
  const failure = next.payer && step.kind !== "open" ? "fumbled" : step.kind === "open" ? "holds" : "stays";
  await show({
    id,
    title: t(`Retrieval.title.${step.kind}`, named(leg.entry)),
    terms: t(modifier ? "Retrieval.termsModified" : "Retrieval.terms", {
      count: dice,
      target,
      modifier,
      chance,
    }),
    roll,
    success,
    note: t(`Retrieval.result.${success ? step.kind : failure}`),
    secret,
    data: { kind: "retrieval", uuid: actor.uuid, id, step, from, success, pending, sceneId: acting.sceneId },
  });
  return { ok: true, step, success: known };
}

function advance(
  item: Item.Implementation,
  aim: Intent["aim"],
  options: RetrieveOptions,
  show?: Show,
): Promise<Retrieved> {
  const { method, quantity = 1, waive, modifier = 0 } = options;
  const intent = { itemId: item.id ?? "", aim, method, quantity, waive };
  const isGesture = !!foreseenNow();
  const job = async (acting: Acting): Promise<Retrieved> => {
    const next = checkModifier(modifier) ?? planNext(acting, intent);
    if (!next.ok) return next;
    const { step, dice, task } = next;
    if (dice !== null) return rollFor(acting, intent, next, dice, modifier, show);
    const outcome = await payFor(acting, intent, next, isGesture);
    return outcome.ok ? { ok: true, step, success: !task || isLastAction(task) } : outcome;
  };
  const hooked = (acting: Acting): Promise<Retrieved> =>
    withHooks("Retrieval", { item, aim }, () => job(acting));
  return seeing(null, () => actFor(item.actor, `retrieve ${item.id}`, hooked, options));
}

/** Makes the next step of getting an item into the hand, by roll or by paying. */
export function retrieve(
  item: Item.Implementation,
  options: RetrieveOptions = {},
  show?: Show,
): Promise<Retrieved | Outcome> {
  if (isWornSuit(asFigureItem(item))) return item.moveTo("hand", options);
  return asFigureItem(item).system?.halfDrawn
    ? seeing(null, () => finishDrawing(item, options))
    : advance(item, "take", options, show);
}

/** Makes the next step of opening a container, with its lock roll if it is locked. */
export function open(item: Item.Implementation, options: RetrieveOptions = {}): Promise<Retrieved | Outcome> {
  return isShut(asFigureItem(item)) && item.actor?.isFigure()
    ? advance(item, "open", options)
    : item.setState({ opened: true }, options);
}
