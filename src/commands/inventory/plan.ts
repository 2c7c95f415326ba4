import type { Message } from "../../chat/post.ts";
import { HOMEMADE } from "../../data/item/keys.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { findActor, nameFor } from "../../queries/actors.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { holderOf } from "../../queries/inventory/holder.ts";
import { checkKeys } from "../../queries/inventory/locks.ts";
import { permit } from "../../queries/inventory/permission.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { worldTime } from "../../queries/light.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { withFields } from "../../rules/figure/item.ts";
import { idsOfGesture } from "../../rules/inventory/gesture-ids.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { findBrokenLock } from "../../rules/inventory/keys.ts";
import { checkOperations, holdersIn, rulesFor } from "../../rules/inventory/kinds.ts";
import type { Operation, Plan } from "../../rules/inventory/operations.ts";
import { type PlanInput, planInventory } from "../../rules/inventory/plan.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { type Payment, paymentFor } from "../costs/payment.ts";
import { mintFor, specialCoinsOf } from "./denominations.ts";

/** Names a change that a sheet shows before it is written. */
export interface GestureRef {
  id: string;
  /** The earlier gestures that it builds on, and without which it is refused. */
  after: readonly string[];
}

export interface Change {
  operations: readonly Operation[];
  /** The scene that the user is viewing, which picks among the tokens of an actor that has several. */
  sceneId: string | null;
  /** For the GM: no cost in combat, and no need to reach a stash or a thing on the ground. */
  waive?: boolean;
  gesture?: GestureRef;
  /** Posted with it, in the user's name. */
  cards?: readonly Message[];
}

export type PlannedChange = Outcome<{ plan: Plan; payment: Payment | null }>;

export function actorsIn({ operations }: Change): string[] {
  return checkOperations(operations) ? [] : [...new Set(operations.flatMap(holdersIn))];
}

export function planInputFor(
  keys: readonly string[],
  sceneId: string | null,
  seen?: Seen,
  ignoreReach?: boolean,
  user: User.Implementation = game.user,
): PlanInput {
  const holders = keys
    .flatMap((key) => findActor(key) ?? [])
    .map((actor) => holderOf(actor, sceneId, ignoreReach, user, seen));
  return { holders, ruleset: activeRuleset(), newId: () => foundry.utils.randomID(), now: worldTime() };
}

function withSignatures(operation: Operation, user: User.Implementation, seen: Seen): Operation {
  if (operation.kind === "add") {
    const items = operation.items.map((item) => withSignature(user.isGM ? item : withFields(item, HOMEMADE)));
    return { ...operation, items };
  }
  if (operation.kind === "trade") {
    const notForChange = specialCoinsOf(findActor(operation.shop));
    return { ...operation, mint: mintFor(findActor(operation.holder), seen), notForChange };
  }
  return operation.kind === "pay"
    ? { ...operation, mint: mintFor(findActor(operation.holder), seen) }
    : operation;
}

/** The GM may delete a locked container and keep its contents. For a player that would be a way around the lock. */
function checkSpills(
  { drafts }: Plan,
  operations: readonly Operation[],
  user: User.Implementation,
): Refusal | null {
  if (user.isGM || !operations.some(({ kind }) => kind === "delete")) return null;
  const refusals = [...drafts.values()].map((draft) =>
    findBrokenLock(new Inventory(draft.holder.figure), draft),
  );
  return refusals.find(Boolean) ?? null;
}

function checkBarredInCombat(
  operations: readonly Operation[],
  user: User.Implementation,
  sceneId: string | null,
): Refusal | null {
  const actors = operations.flatMap(
    (each) => (rulesFor(each).cost === "barred" && findActor(each.holder)) || [],
  );
  const fighting = actors.find((actor) => turnOf(actor, sceneId));
  return fighting ? refuse("tradeInCombat", { name: nameFor(user, fighting) }) : null;
}

/** Checks and plans a change from current data. The what-if and the writer both call this, so they cannot disagree. */
export function planChange(
  change: Change,
  user: User.Implementation,
  free: boolean = false,
  seen: Seen = WRITTEN,
): PlannedChange {
  const malformed = checkOperations(change.operations);
  if (malformed) return malformed;
  const waived = !!change.waive && user.isGM;
  const isShopping = change.operations.some(({ kind }) => kind === "trade");
  const operations: Operation[] = [];
  for (const asked of change.operations) {
    const permitted = permit(asked, user, change.sceneId, waived, isShopping);
    if (!permitted.ok) return permitted;
    operations.push(withSignatures(permitted.operation, user, seen));
  }
  // Hide how much room is left, since that would reveal what a closed stash holds.
  const isBlind = (operation: Operation): boolean =>
    operation.kind === "move" &&
    findActor(operation.to ?? "")?.testUserPermission(user, "OBSERVER") === false;
  const inCombat = waived ? null : checkBarredInCombat(operations, user, change.sceneId);
  if (inCombat) return inCombat;
  const input = planInputFor(actorsIn(change), change.sceneId, seen, waived, user);
  const newId = change.gesture ? idsOfGesture(change.gesture.id, input.holders) : input.newId;
  const planned = planInventory({ ...input, newId }, operations);
  if (!planned.ok)
    return planned.reason === "overCapacity" && operations.some(isBlind) ? refuse("noRoomThere") : planned;
  const keyless = free
    ? null
    : (checkKeys(operations, user, change.sceneId, seen) ?? checkSpills(planned.plan, operations, user));
  if (keyless) return keyless;
  const charged =
    waived || free
      ? { ok: true as const, payment: null }
      : paymentFor(planned.plan, operations, user, change.sceneId, seen);
  return charged.ok ? { ...planned, payment: charged.payment } : charged;
}
