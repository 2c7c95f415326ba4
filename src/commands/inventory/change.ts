import { textAt } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import type { Seen } from "../../queries/seen.ts";
import { checkOperations } from "../../rules/inventory/kinds.ts";
import type { Notice, Operation, Plan } from "../../rules/inventory/operations.ts";
import type { Outcome } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { type Act, posting } from "../../writer/write.ts";
import type { Payment } from "../costs/payment.ts";
import { linkReceivers } from "../holders/linking.ts";
import { seenBy, sendGesture } from "../pending/gestures.ts";
import { checkBuiltOn, noteMade } from "../pending/made.ts";
import { undoable } from "../undo/history.ts";
import { withHooks } from "../with-hooks.ts";
import { writingOffTrades } from "./expenses.ts";
import { itemWrites } from "./item-writes.ts";
import { actorsIn, type Change, planChange, type PlannedChange } from "./plan.ts";
import { receiptsOf } from "./receipts.ts";
import { linesAbout } from "./tell.ts";
import { unlockCards } from "./unlock-card.ts";

/** `itemIds` are the stacks that moved things ended up in. */
export type Changed = Outcome<{ itemIds: string[]; notices: Notice[] }>;

export interface ChangeOptions extends Pick<Change, "waive" | "cards"> {
  /** Leaves it to the caller to tell the user of a refusal. */
  quiet?: boolean;
  /** It was chosen on a sheet: it builds on this tab's pending gestures, and is shown before it is written. */
  isGesture?: boolean;
}

const MOST_NOTICES = 3;

/** How a change fits into a larger act. */
export interface Charging {
  /** The caller charges for it, and it cannot be undone. */
  free?: boolean;
  /** Whispers a line about it to those concerned. */
  tell?: boolean;
  /** Replaces what the change would normally cost. */
  payment?: Payment | null;
  /** The rest of the act, which an undo takes back too, and the name that its card knows that undo by. */
  also?: Act;
  stepId?: string;
  /** The burdens and bearers of the lifts in `also`. */
  train?: readonly string[];
  /** Edits the plan before it is written. */
  amend?: (plan: Plan) => void;
}

export type PlannedAct = Planned<{ itemIds: string[]; notices: Notice[] }>;

export function resultOf({ moves, notices }: Plan): Extract<Changed, { ok: true }> {
  const itemIds = moves.filter((move) => !move.carried).map((move) => move.landedId);
  return { ok: true, itemIds: [...new Set(itemIds)], notices: notices.slice(0, MOST_NOTICES) };
}

/** The act that makes a change, for a request to write. */
export async function planAct(
  change: Change,
  user: User.Implementation,
  charging: Charging = {},
): Promise<PlannedAct> {
  const { free, tell, also = [] } = charging;
  const planned = checkBuiltOn(change) ?? planChange(change, user, free || "payment" in charging);
  if (!planned.ok) return planned;
  const { plan } = planned;
  const receivers = await linkReceivers(plan);
  if (!receivers.ok) return receivers;
  if (receivers.linked) return planAct(change, user, charging);
  const payment = charging.payment ?? planned.payment;
  if (payment?.progress) return { ok: true, itemIds: [], notices: [payment.progress], act: payment.act };
  charging.amend?.(plan);
  const stepId = charging.stepId ?? change.gesture?.id ?? foundry.utils.randomID();
  const told = [
    ...(await receiptsOf(plan, stepId)),
    ...(tell ? linesAbout(plan, change.operations, user) : []),
  ];
  const act = [
    ...itemWrites(plan),
    ...writingOffTrades(plan),
    ...(payment?.act ?? []),
    ...also,
    ...told.map((message) => posting(message)),
    ...(change.cards ?? []).map((card) => posting(card, user)),
    () => noteMade(change.gesture?.id),
  ];
  const step = { stepId, spendId: payment?.spendId, user, sceneId: change.sceneId, train: charging.train };
  return { ...resultOf(plan), act: free ? act : undoable(act, plan, step) };
}

const requestChange = defineRequest("changeInventory", {
  actors: actorsIn,
  plan: (change: Change, user) => planAct(change, user, { tell: true }),
});

/** Tells the user of a change's notices or, unless `quiet`, of its refusal. */
export function announce(outcome: Changed, quiet?: boolean): Changed {
  if (outcome.ok)
    for (const { code, details } of outcome.notices) notify("info", textAt(`Notice.${code}`, details));
  return quiet ? outcome : report(outcome);
}

/** Sends a change, between its hooks. */
export function askFor(
  change: Change,
  request: (change: Change, id?: string) => Promise<Changed>,
  isGesture?: boolean,
): Promise<Changed> {
  const send = (): Promise<Changed> => (isGesture ? sendGesture(change, request) : request(change));
  return withHooks("InventoryChange", { operations: change.operations }, send);
}

/** The one way to change inventories. The operations go ahead together, or the user is told why not. */
export async function changeInventory(
  operations: readonly Operation[],
  options: ChangeOptions = {},
): Promise<Changed> {
  const { waive, quiet, isGesture, cards = [] } = options;
  const malformed = checkOperations(operations);
  if (malformed) return announce(malformed, quiet);
  const change = {
    operations,
    sceneId: viewedSceneId(),
    waive,
    cards: [...unlockCards(operations, seenBy({ isGesture })), ...cards],
  };
  return announce(await askFor(change, requestChange, isGesture), quiet);
}

/** What `changeInventory` would do now. */
export function previewInventory(
  operations: readonly Operation[],
  { waive }: ChangeOptions = {},
  seen?: Seen,
): PlannedChange {
  return planChange({ operations, sceneId: viewedSceneId(), waive }, game.user, false, seen);
}
