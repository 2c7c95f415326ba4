import { t } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { foreseenNow, seeing } from "../../queries/foreseen.ts";
import { checkOperations } from "../../rules/inventory/check-operations.ts";
import type { Notice, Operation } from "../../rules/inventory/operations.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { settleActors } from "../../writer/items/recovery.ts";
import { mustWait, writeAll } from "../../writer/items/transaction.ts";
import { defineRequest } from "../../writer/requests.ts";
import { withHooks } from "../../writer/with-hooks.ts";
import type { Payment } from "../costs/payment.ts";
import { linkReceivers } from "./holders/linking.ts";
import { checkBuiltOn, noteMade } from "./made-gestures.ts";
import { sendGesture } from "./pending-gestures.ts";
import { actorsIn, type Change, planChange, type PlannedChange } from "./plan.ts";
import { postReceipts } from "./receipts.ts";
import { prepareTelling } from "./tell.ts";
import { prepareUndo } from "./undo-history.ts";
import { watchLocks } from "./unlock-card.ts";

/** `itemIds` are the stacks that moved things ended up in. */
export type Changed = Outcome<{ itemIds: string[]; notices: Notice[] }>;

export interface ChangeOptions extends Pick<Change, "waive"> {
  /** Leaves it to the caller to tell the user of a refusal. */
  quiet?: boolean;
}

const MOST_NOTICES = 3;

interface Charging {
  free?: boolean;
  /** Whispers a line about it to those concerned. */
  tell?: boolean;
  /** Replaces what the change would normally cost. */
  payment?: Payment;
}

/** A new plan is made this often if the items change between planning and writing. */
const ATTEMPTS = 3;

/** Null if the items changed before it could be written. */
async function attempt(
  change: Change,
  user: User.Implementation,
  charging: Charging,
): Promise<Changed | null> {
  await settleActors(actorsIn(change));
  const planned = planChange(change, user, charging.free || !!charging.payment);
  if (!planned.ok) return planned;
  const { plan } = planned;
  const receivers = await linkReceivers(plan);
  if (!receivers.ok) return receivers;
  if (receivers.linked) return null;
  const payment = charging.payment ?? planned.payment;
  if (payment?.defer) return payment.defer(change.gesture?.id);
  const staged = stageWrites(plan);
  if (mustWait(staged)) return refuse("transferPending");
  const stepId = change.gesture?.id ?? payment?.spendId ?? foundry.utils.randomID();
  const remember = charging.free
    ? undefined
    : prepareUndo({ stepId, plan, staged, user, payment, sceneId: change.sceneId });
  const tell = charging.tell ? prepareTelling(plan, change.operations, user) : undefined;
  // Paying comes first, since a cost can be refunded but a change that has happened cannot be called off.
  const paid = await payment?.pay(change.gesture?.id);
  if (paid && !paid.ok) return paid;
  const written = await writeAll(staged, user, change.gesture?.id);
  if (written !== "done") {
    await payment?.refund();
    return written === "failed" ? refuse("writeFailed") : null;
  }
  noteMade(change.gesture?.id);
  remember?.();
  await postReceipts(plan, stepId);
  await tell?.();
  const itemIds = plan.moves.filter((move) => !move.carried).map((move) => move.landedId);
  return { ok: true, itemIds: [...new Set(itemIds)], notices: plan.notices.slice(0, MOST_NOTICES) };
}

/**
 * Plans and writes a change. Call this only from a request handler, because the queue runs those one at a time.
 * A `free` change is one that the caller charges for itself, and it cannot be undone.
 */
export async function applyChange(
  change: Change,
  user: User.Implementation,
  charging: Charging = {},
): Promise<Changed> {
  const unfounded = checkBuiltOn(change);
  if (unfounded) return unfounded;
  for (let tried = 0; tried < ATTEMPTS; tried++) {
    const outcome = await attempt(change, user, charging);
    if (outcome) return outcome;
  }
  await settleActors(actorsIn(change));
  return refuse("transferPending");
}

const requestChange = defineRequest("changeInventory", {
  actors: actorsIn,
  handle: (change: Change, user) => applyChange(change, user, { tell: true }),
});

/** Tells the user of a change's notices or, unless `quiet`, of its refusal. */
export function announce(outcome: Changed, quiet?: boolean): Changed {
  if (outcome.ok)
    for (const { code, details } of outcome.notices) notify("info", t(`Notice.${code}`, details));
  return quiet ? outcome : report(outcome);
}

/** Sends a change, between its hooks. From within `asForeseen`, it is shown on this tab's sheets before it is written. */
export function askFor(change: Change, request: (change: Change) => Promise<Changed>): Promise<Changed> {
  const isGesture = !!foreseenNow();
  const send = (): Promise<Changed> => (isGesture ? sendGesture(change, request) : request(change));
  return seeing(null, () => withHooks("InventoryChange", { operations: change.operations }, send));
}

/** The one way to change inventories. The operations go ahead together, or the user is told why not. */
export async function changeInventory(
  operations: readonly Operation[],
  { waive, quiet }: ChangeOptions = {},
): Promise<Changed> {
  const malformed = checkOperations(operations);
  if (malformed) return announce(malformed, quiet);
  const postUnlocked = watchLocks(operations);
  const outcome = await askFor({ operations, sceneId: viewedSceneId(), waive }, requestChange);
  if (outcome.ok) await postUnlocked();
  return announce(outcome, quiet);
}

/** What `changeInventory` would do now. */
export function previewInventory(
  operations: readonly Operation[],
  { waive }: ChangeOptions = {},
): PlannedChange {
  return planChange({ operations, sceneId: viewedSceneId(), waive }, game.user);
}
