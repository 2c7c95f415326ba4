import { dataOf, type ItemData } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { findActor, viewedSceneId } from "../../queries/actors.ts";
import { recordOf } from "../../queries/combat/turn-record.ts";
import { type Foreseen, seeing } from "../../queries/foreseen.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { mountOf } from "../../queries/riders.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { deriveFigure } from "../../rules/figure/derive.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import { type FigureItem, plainItem, withFields } from "../../rules/figure/item.ts";
import { SteadyItems } from "../../rules/figure/steady-items.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { planUndo, type Reversal, reversalsOf } from "../../rules/inventory/undo.ts";
import { stageWrites, type Update, type Writes } from "../../rules/inventory/writes.ts";
import type { Payment } from "../costs/payment.ts";
import { type Change, planChange, planInputFor } from "./plan.ts";

// Works out what pending gestures will do, by planning each one again on what is written now. So a change by another
// client shows at once, underneath them.

/** For each foreseen stack, how to get the data that its document will have. Few are ever asked for. */
const sources = new WeakMap<FigureItem, () => ItemData>();

/** Undefined for a stack that is as it was written. */
export function foreseenData(item: FigureItem): ItemData | undefined {
  return sources.get(item)?.();
}

function changed(item: FigureItem, { _id, sort = item.sort, system }: Update): FigureItem {
  const { img }: ItemData = item;
  const result = withFields({ ...plainItem(item), img, _id, sort }, system);
  sources.set(result, () => withFields({ ...(foreseenData(item) ?? dataOf(item)), _id, sort }, system));
  return result;
}

function setFigure(foreseen: Foreseen, actor: Actor.Implementation, figure: Figure, ids: string[]): void {
  const known = foreseen.actors.get(actor);
  const massBefore = (known?.derived ?? (actor.isFigure() ? actor.system.derived : null))?.load.mass ?? 0;
  const derived = actor.isFigure() ? deriveFigure(figure, activeRuleset()) : null;
  foreseen.actors.set(actor, { figure, derived, itemIds: new Set([...(known?.itemIds ?? []), ...ids]) });
  const [mount, gained] = [mountOf(actor), (derived?.load.mass ?? 0) - massBefore];
  if (!mount || gained === 0) return;
  const unladen = foreseen.actors.get(mount)?.figure ?? mount.figure;
  setFigure(foreseen, mount, { ...unladen, riderMass: (unladen.riderMass ?? 0) + gained }, []);
}

function apply(foreseen: Foreseen, { key, creates, updates, deletes }: Omit<Writes, "before">): void {
  const actor = findActor(key);
  if (!actor) return;
  const figure = foreseen.actors.get(actor)?.figure ?? actor.figure;
  const [gone, updated] = [new Set(deletes), new Map(updates.map((update) => [update._id, update]))];
  const items: FigureItem[] = [];
  for (const item of figure.items ?? []) {
    const update = updated.get(item._id);
    if (!gone.has(item._id)) items.push(update ? changed(item, update) : item);
  }
  for (const creation of creates) items.push(changed(creation.template, creation));
  const steady = SteadyItems.following(figure.items ?? [], items);
  setFigure(foreseen, actor, { ...figure, items: steady }, [
    ...updated.keys(),
    ...creates.map(({ _id }) => _id),
  ]);
}

/** Replaces what a gesture would normally cost. It is asked each time, since the turn may have changed. */
export type OwnPayment = (seen: Seen) => Payment | null;

/** What a gesture is expected to write. */
export interface Foresight {
  staged: Writes[];
  reversals: () => Reversal[];
}

const NO_WRITES: Foresight = { staged: [], reversals: () => [] };

function carryOut(foreseen: Foreseen, plan: Plan): Foresight {
  const staged = stageWrites(plan);
  for (const writes of staged) apply(foreseen, writes);
  const snapshot = (item: FigureItem): FigureItem => withSignature(foreseenData(item) ?? dataOf(item));
  return { staged, reversals: () => reversalsOf(plan, staged, snapshot) };
}

/** Adds a gesture to what is foreseen. Null if it would be refused. */
export function foresee(foreseen: Foreseen, change: Change, ownPayment?: OwnPayment): Foresight | null {
  const planned = seeing(foreseen, () => planChange(change, game.user, !!ownPayment));
  if (!planned.ok) return null;
  const payment = ownPayment ? seeing(foreseen, () => ownPayment(WRITTEN)) : planned.payment;
  if (payment) {
    const [payer, lists] = payment.record;
    foreseen.records.set(payer, { ...seeing(foreseen, () => recordOf(payer)), ...lists });
  }
  return payment?.progress ? NO_WRITES : carryOut(foreseen, planned.plan);
}

/** The same for the undo of a gesture. What that cost in combat comes back only when the refund is written. */
export function foreseeUndo(foreseen: Foreseen, reversals: readonly Reversal[]): Foresight | null {
  const keys = reversals.map(({ key }) => key);
  const planned = seeing(foreseen, () => planUndo(planInputFor(keys, viewedSceneId()), reversals));
  return planned.ok ? carryOut(foreseen, planned.plan) : null;
}
