import { isRollingBlind } from "../../chat/audience.ts";
import { type Card, cardMessage } from "../../chat/card.ts";
import type { Message } from "../../chat/post.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import type { Acting } from "../../queries/acting.ts";
import { describeChance } from "../../queries/combat/labels.ts";
import { tasksOf, turnOf } from "../../queries/combat/turn.ts";
import { isDefeated } from "../../queries/defeat.ts";
import { checkModifier } from "../../rules/combat/checks.ts";
import { afterWork, isLastAction, withoutTask } from "../../rules/costs/tasks.ts";
import { locationOf, named } from "../../rules/inventory/inventory.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { chanceOf, highestSuccess } from "../../rules/retrieval/odds.ts";
import { isHidden, isShut, isWornSuit } from "../../rules/retrieval/route.ts";
import type { NextStep } from "../../rules/retrieval/step.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { posting } from "../../writer/write.ts";
import { actFor } from "../costs/act.ts";
import { paymentOf } from "../costs/payment.ts";
import { charging } from "../costs/spend.ts";
import { defineTurnRequest } from "../costs/turn-request.ts";
import { type ChangeOptions, planAct } from "../inventory/change.ts";
import type { Change, GestureRef } from "../inventory/plan.ts";
import { sendGesture } from "../pending/gestures.ts";
import { withHooks } from "../with-hooks.ts";
import { finishDrawing, planRollResult } from "./endings.ts";
import { type Intent, type Next, planNext } from "./intent.ts";

export interface RetrieveOptions
  extends Partial<Pick<Intent, "method" | "quantity">>, Omit<ChangeOptions, "cards"> {
  /** Adds to adjDX for this roll. */
  modifier?: number;
  /** Offered each roll's card. If it takes one, for a card of its own, the roll is not posted. */
  onCard?: (card: Card) => boolean;
}

export interface OpenOptions extends RetrieveOptions {
  /** For a container in a stash or on a fallen figure, the figure that opens it. */
  by?: Actor.Implementation;
}

/** `success` is null while a blind roll waits for the GM, and false while a long task has actions to go. */
export type Retrieved = Outcome<{ step: NextStep; success: boolean | null }>;

interface Request {
  intent: Intent;
  /** What the sender planned, and rolled for. */
  expected: Pick<Next, "step" | "dice">;
  /** The roll, its spend and its message share `id`. */
  roll: { id: string; success: boolean | null; card?: Message } | null;
  gesture?: GestureRef;
}

function paid(
  { user, sceneId }: Acting,
  { payer, charge, task, operations }: Next,
  { waive, gesture }: Pick<Change, "waive" | "gesture">,
): Planned | Promise<Planned> {
  if (payer && task && !isLastAction(task))
    return { ok: true, act: charging(payer, [charge], { tasks: afterWork(tasksOf(payer), task) }) };
  const change = { operations, sceneId, waive, gesture };
  return planAct(change, user, payer ? { payment: paymentOf(payer, [charge], task) } : { free: true });
}

async function rolled(
  acting: Acting,
  { payer, charge, task, step }: Next,
  { id, success, card }: NonNullable<Request["roll"]>,
  waive?: boolean,
): Promise<Planned> {
  const result: Planned =
    success === null
      ? { ok: true }
      : await planRollResult({ ...acting, turn: payer }, { id, step, success }, waive);
  if (!result.ok) return result;
  const before = payer ? tasksOf(payer) : [];
  // A finished task is dropped, or it could be resumed if the container is closed again.
  const tasks = !task ? before : success ? withoutTask(before, task.id) : afterWork(before, task);
  const cost = payer ? charging(payer, [{ ...charge, final: true }], { tasks }, id) : [];
  return { ok: true, act: [...cost, ...(result.act ?? []), ...(card ? [posting(card, acting.user)] : [])] };
}

const requestStep = defineTurnRequest(
  "retrieve",
  async (acting, { intent, expected, roll, gesture }: Request): Promise<Planned> => {
    const next = planNext(acting, intent);
    if (!next.ok) return next;
    const { step, dice } = next;
    const isSame =
      dice === expected.dice && step.kind === expected.step.kind && step.itemId === expected.step.itemId;
    if (!isSame || (dice === null) !== (roll === null)) return refuse("repeated");
    const { waive } = intent;
    const planned = await (roll ? rolled(acting, next, roll, waive) : paid(acting, next, { waive, gesture }));
    return planned.ok ? { ok: true, act: planned.act } : planned;
  },
  ({ intent }) => (intent.stash ? [intent.stash] : []),
);

/** A step that needs no roll has a known result, which a gesture shows at once. */
function payFor(acting: Acting, intent: Intent, next: Next, isGesture?: boolean): Promise<Outcome> {
  const { step, dice, operations, payer, charge, task } = next;
  const { actor, sceneId } = acting;
  const send = ({ gesture }: Partial<Change>): Promise<Outcome> =>
    requestStep(acting, { intent, expected: { step, dice }, roll: null, gesture }, gesture?.id);
  if (!isGesture || (task && !isLastAction(task))) return send({});
  return sendGesture({ operations, sceneId, waive: intent.waive }, send, (seen) => {
    const turn = payer && turnOf(actor, sceneId, seen);
    return turn && paymentOf(turn, [charge], task);
  });
}

/** The card is part of the act, so a request that is refused leaves no roll in the chat. */
async function rollFor(
  acting: Acting,
  intent: Intent,
  next: Next,
  dice: number,
  { modifier = 0, onCard }: RetrieveOptions,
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
  const chance = describeChance(chanceOf(dice, target, automaticResults));
  const failure = next.payer && step.kind !== "open" ? "fumbled" : step.kind === "open" ? "holds" : "stays";
  const shown: Card = {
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
  };
  const card = onCard?.(shown) ? undefined : await cardMessage(actor, shown);
  const outcome = await requestStep(acting, {
    intent,
    expected: { step, dice },
    roll: { id, success: known, card },
  });
  return outcome.ok ? { ok: true, step, success: known } : outcome;
}

function advance(
  actor: Actor.Implementation | null,
  item: Item.Implementation,
  aim: Intent["aim"],
  options: RetrieveOptions,
): Promise<Retrieved> {
  const { method, quantity = 1, waive, modifier = 0, isGesture } = options;
  const stash = actor === item.actor ? undefined : item.actor?.uuid;
  const intent = { itemId: item.id ?? "", aim, method, quantity, stash, waive };
  const job = async (acting: Acting): Promise<Retrieved> => {
    const next = checkModifier(modifier) ?? planNext(acting, intent);
    if (!next.ok) return next;
    const { step, dice, task } = next;
    if (dice !== null) return rollFor(acting, intent, next, dice, options);
    const outcome = await payFor(acting, intent, next, isGesture);
    return outcome.ok ? { ok: true, step, success: !task || isLastAction(task) } : outcome;
  };
  const hooked = (acting: Acting): Promise<Retrieved> =>
    withHooks("Retrieval", { item, aim }, () => job(acting));
  return actFor(actor, `retrieve ${item.id}`, hooked, options);
}

/** Makes the next step of getting an item into the hand, by roll or by paying. */
export function retrieve(
  item: Item.Implementation,
  options: RetrieveOptions = {},
): Promise<Retrieved | Outcome> {
  if (isWornSuit(asFigureItem(item))) return item.moveTo("hand", options);
  return asFigureItem(item).system?.halfDrawn
    ? finishDrawing(item, options)
    : advance(item.actor, item, "take", options);
}

/** Makes the next step of opening a container, with its lock roll if it is locked. */
export function open(item: Item.Implementation, options: OpenOptions = {}): Promise<Retrieved | Outcome> {
  const { actor } = item;
  const opener = actor?.type === "stash" ? options.by : (actor && isDefeated(actor) && options.by) || actor;
  return isShut(asFigureItem(item)) && opener instanceof Actor
    ? advance(opener, item, "open", options)
    : item.setState({ opened: true }, options);
}
