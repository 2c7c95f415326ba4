import { dataOf } from "../../data/adapter.ts";
import { findActor } from "../../queries/actors.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { worldTime } from "../../queries/light.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import { groundSpotOf } from "../../rules/inventory/inventory.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { fingerprintOf, type Reversal, reversalsOf } from "../../rules/inventory/undo.ts";
import type { Writes } from "../../rules/inventory/writes.ts";
import { dependsOnTime } from "../../rules/light/plan.ts";
import { LIMITS } from "../../rules/limits.ts";
import { defineMessage, type Tab, thisTab } from "../../writer/socket.ts";
import { isOpen } from "../../writer/tabs.ts";
import type { Payment } from "../costs/payment.ts";
import { noteUndone } from "./made-gestures.ts";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** What `canUndo` says of this actor may have changed. */
      "packAndPace.undoChanged": (actor: Actor.Implementation) => void;
    }
  }
}

interface HolderState {
  key: string;
  /** The stacks that an undo would delete. */
  created: string[];
  items: number;
  turn: string | null;
}

/** What every tab is told of an actor's last change: enough to tell whether undoing it would work. */
export interface UndoOffer {
  stepId: string;
  /** The shops that took part. An endless one is no holder, since nothing of it changes. */
  shops: string[];
  userId: string | null;
  sceneId: string | null;
  /** Each holder as the change left it. */
  holders: HolderState[];
  /** Where the change put things on the ground. */
  dropped: { key: string; name: string; spot: Spot }[];
  /** The world time of a change that lit a thing or put one out. It can be undone only then. */
  time: number | null;
}

export interface UndoStep {
  offer: UndoOffer;
  reversals: Reversal[];
  payment: Payment | null;
}

/** By actor, oldest first. It stays in the writer's tab, where nobody can forge what is to be put back. */
const history = new Map<string, UndoStep[]>();
/** By tab and actor. */
const offers = new Map<string, { tab: Tab; byActor: Map<string, UndoOffer | null> }>();

/** Changes when the figure's next turn starts, and when it rolls dice. Null outside combat. */
function turnStampOf(actor: Actor.Implementation, sceneId: string | null): string | null {
  const turn = turnOf(actor, sceneId);
  return turn && [turn.combatant.id, turn.round, turn.spends.findLast(({ final }) => final)?.id].join();
}

export function stateOf(
  { key, created }: Pick<HolderState, "key" | "created">,
  sceneId: string | null,
): HolderState {
  const actor = findActor(key);
  const items = actor ? fingerprintOf(actor.figure, new Set(created)) : NaN;
  return { key, created, items, turn: actor && turnStampOf(actor, sceneId) };
}

function tellSheets(keys: Iterable<string>): void {
  for (const key of keys) {
    const actor = findActor(key);
    if (actor) Hooks.callAll("packAndPace.undoChanged", actor);
  }
}

function keepOffers(entries: [key: string, offer: UndoOffer | null][], tab: Tab): void {
  const { byActor } = getOrAdd(offers, tab.id, { tab, byActor: new Map() });
  for (const [key, offer] of entries) byActor.set(key, offer);
  tellSheets(entries.map(([key]) => key));
}

const sendOffers = defineMessage("undoOffers", keepOffers);

function announce(keys: readonly string[]): void {
  if (keys.length === 0) return;
  const entries = keys.map((key): [string, UndoOffer | null] => [key, lastStep(key)?.offer ?? null]);
  keepOffers(entries, thisTab());
  sendOffers(entries);
}

export function lastStep(key: string): UndoStep | undefined {
  return history.get(key)?.at(-1);
}

export function offerFrom(tab: Tab, key: string): UndoOffer | undefined {
  return offers.get(tab.id)?.byActor.get(key) ?? undefined;
}

export function forgetStep(step: UndoStep): void {
  noteUndone(step.offer.stepId);
  const keys = step.reversals.map(({ key }) => key);
  for (const key of keys) history.set(key, history.get(key)?.filter((each) => each !== step) ?? []);
  announce(keys);
}

interface Planned {
  stepId: string;
  plan: Plan;
  staged: readonly Writes[];
  user: User.Implementation;
  payment: Payment | null;
  sceneId: string | null;
}

function remember(offer: Omit<UndoOffer, "holders">, reversals: Reversal[], payment: Payment | null): void {
  const holders = reversals.map((reversal) => stateOf(reversal, offer.sceneId));
  const step = { offer: { ...offer, holders }, reversals, payment };
  for (const { key } of holders)
    history.set(key, [...(history.get(key) ?? []), step].slice(-LIMITS.undoSteps));
  announce(holders.map(({ key }) => key));
}

/** Call it before the plan is written, and the function that it returns after. */
export function prepareUndo({ stepId, plan, staged, user, payment, sceneId }: Planned): () => void {
  const reversals = reversalsOf(plan, staged, (item) => withSignature(dataOf(item)));
  const dropped = new Map<string, UndoOffer["dropped"][number]>();
  for (const { to, landedId } of plan.moves) {
    const entry = plan.drafts.get(to)?.entries.get(landedId);
    const spot = entry && groundSpotOf(entry);
    if (spot)
      dropped.set([to, spot.sceneId, spot.x, spot.y].join(), { key: to, name: entry.item.name ?? "", spot });
  }
  const time = dependsOnTime(plan) ? worldTime() : null;
  const shops = plan.receipts.map(({ shop }) => shop);
  const offer = { stepId, shops, userId: user.id, sceneId, dropped: [...dropped.values()], time };
  return () => remember(offer, reversals, payment);
}

/** Keeps for Undo what was paid for without a change of items, such as a spell. */
export function rememberPayment(
  key: string,
  { user, payment, sceneId }: Pick<Planned, "user" | "sceneId"> & { payment: Payment },
): void {
  const offer = { stepId: payment.spendId, shops: [], userId: user.id, sceneId, dropped: [], time: null };
  remember(offer, [{ key, restored: [], created: [], left: [] }], payment);
}

/** Tells each tab that opens what can be undone, and drops what belonged to tabs and actors that are gone. */
export function shareUndoOffers(): void {
  Hooks.on("updateWorldTime", (now, delta) => {
    for (const { byActor } of offers.values())
      for (const [key, offer] of byActor)
        if (offer?.time === now || offer?.time === now - delta) tellSheets([key]);
  });
  Hooks.on("packAndPace.tabsChanged", () => {
    for (const key of history.keys()) if (!findActor(key)) history.delete(key);
    announce([...history.keys()]);
    for (const { tab, byActor } of offers.values()) {
      if (!isOpen(tab)) offers.delete(tab.id);
      if (tab !== thisTab()) tellSheets(byActor.keys());
    }
  });
}
