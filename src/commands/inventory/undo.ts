import { findActor, owns } from "../../queries/actors.ts";
import { isAnothersShop } from "../../queries/inventory/permission.ts";
import { reachOf } from "../../queries/inventory/reach.ts";
import { worldTime } from "../../queries/light.ts";
import { planUndo } from "../../rules/inventory/undo.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { settleActors } from "../../writer/items/recovery.ts";
import { mustWait, writeAll } from "../../writer/items/transaction.ts";
import { defineRequest } from "../../writer/requests.ts";
import { knownWriter } from "../../writer/writer.ts";
import { noteMade } from "./made-gestures.ts";
import { planInputFor } from "./plan.ts";
import { cancelReceipts } from "./receipts.ts";
import { tellOfUndo } from "./tell.ts";
import { forgetStep, lastStep, offerFrom, stateOf, type UndoOffer } from "./undo-history.ts";

/** Why a user cannot undo a change now. The Undo button and the writer both ask this, so they cannot disagree. */
function checkUndo(
  { shops, userId, sceneId, holders, dropped, time }: UndoOffer,
  user: User.Implementation,
): Refusal | null {
  const actors = holders.flatMap(({ key }) => findActor(key) ?? []);
  if (actors.length < holders.length) return refuse("actorMissing");
  if (!user.isGM && (shops.length > 0 || actors.some((actor) => isAnothersShop(actor, user))))
    return refuse("tradeUndoneByGm");
  if (userId !== user.id && !actors.every((actor) => owns(user, actor))) return refuse("notYourChange");
  const now = holders.map((holder) => stateOf(holder, sceneId));
  // This holds for a free change too, or undoing it would be a way to fetch things without paying.
  if (!user.isGM && now.some(({ turn }, index) => turn && turn !== holders[index]?.turn))
    return refuse("tooLateToUndo");
  if (now.some(({ items }, index) => items !== holders[index]?.items)) return refuse("changedSince");
  if (time !== null && time !== worldTime()) return refuse("timeHasPassed");
  const reaching = actors.map((actor) => ({ uuid: actor.uuid, reaches: reachOf(actor, sceneId) }));
  const far = dropped.find(
    ({ key, spot }) => !reaching.some(({ uuid, reaches }) => reaches(spot, uuid === key)),
  );
  return far && !user.isGM ? refuse("notBeside", { name: far.name }) : null;
}

/** Whether this user's Undo would take the actor's last inventory change back, and whether that is the one given. */
export function canUndo(actor: Actor.Implementation, stepId?: string): boolean {
  const writer = game.users.activeGM || actor.isOwner ? knownWriter([actor]) : undefined;
  const offer = writer && offerFrom(writer, actor.uuid);
  return !!offer && offer.stepId === (stepId ?? offer.stepId) && !checkUndo(offer, game.user);
}

interface Undo {
  uuid: string;
  /** Undoes the last change only if this spend paid for it. */
  spendId?: string;
  /** Undoes the last change only if it is this one. */
  stepId?: string;
  /** Names the undo itself, if a sheet shows it before it is written. */
  gestureId?: string;
}

async function undoLast(
  { uuid, spendId, stepId, gestureId }: Undo,
  user: User.Implementation,
): Promise<Outcome> {
  const step = lastStep(uuid);
  if (!step) return refuse("nothingToUndo");
  if (spendId && spendId !== step.payment?.spendId) return refuse("changedSince");
  if (stepId && stepId !== step.offer.stepId) return refuse("changedSince");
  const keys = step.reversals.map(({ key }) => key);
  await settleActors(keys);
  const planned =
    checkUndo(step.offer, user) ?? planUndo(planInputFor(keys, step.offer.sceneId), step.reversals);
  if (!planned.ok) return planned;
  const staged = stageWrites(planned.plan);
  if (mustWait(staged)) return refuse("transferPending");
  const written = await writeAll(staged, user, gestureId);
  if (written !== "done") return refuse(written === "failed" ? "writeFailed" : "changedSince");
  noteMade(gestureId);
  await step.payment?.refund();
  forgetStep(step);
  if (step.offer.shops.length > 0) await cancelReceipts(step.offer.stepId);
  await tellOfUndo(keys, user);
  return { ok: true };
}

export const requestUndo: (payload: Undo) => Promise<Outcome> = defineRequest("undoInventory", {
  actors: ({ uuid }) => [uuid],
  handle: undoLast,
});
