import { isItem } from "../../data/adapter.ts";
import { orElse, withFallback } from "../../fallback.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { findActor } from "../../queries/actors.ts";
import { sharesOf } from "../../queries/burdens.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import type { Reversal } from "../../rules/inventory/undo.ts";
import { idsIn, type Writes } from "../../rules/inventory/writes.ts";
import { LIMITS } from "../../rules/limits.ts";
import type { Outcome } from "../../rules/refusal.ts";
import type { ActOptions } from "../../writer/batch.ts";
import { actorsIn, type Change, type GestureRef } from "../inventory/plan.ts";
import { Foreseen, type Foresight, type OwnPayment } from "./foreseen.ts";

/** A change that a sheet shows before it is written. */
export interface Shown {
  /** Its holders. */
  keys: string[];
  /** Adds it to what is foreseen. Null if it would be refused. */
  addTo: (foreseen: Foreseen, ref: GestureRef) => Foresight | null;
  /** Only for an Undo: the gesture that it takes back, or null if only the writer knows which change that is. */
  undoes?: string | null;
}

/** One that this tab has asked for, and that the writer has not answered yet. */
export interface PendingGesture extends Shown {
  ref: GestureRef;
  /** The actors whose figures it changes: its holders and their mounts. */
  uuids: string[];
  /** The stacks that it changes or puts something into. None if it is expected to be refused. */
  stacks: ReadonlySet<string>;
  /** Its act has arrived, so the documents show it. */
  isWritten: boolean;
  /** It builds on a gesture that was refused. */
  isDoomed: boolean;
  /**
   * A plain update has reached its stacks meanwhile. If its act overwrites that update, the writer puts the stacks back
   * and plans again, so the sheet keeps what it foresaw until the answer.
   */
  isCrossed: boolean;
  /** Resolves with whether it was made. */
  answered: Promise<boolean>;
}

const pending = new Map<string, PendingGesture>();
/** What would take back each of this tab's latest gestures, oldest first. It is only shown, and never sent. */
const reversible = new Map<string, Reversal[]>();
/** Made when it is first asked for after a change, so that a write of many items costs one plan. */
let known: Foreseen | null = null;

function unwritten(): PendingGesture[] {
  return [...pending.values()].filter(({ isWritten }) => !isWritten);
}

function foreseeAll(): Foreseen {
  const [gestures, foreseen] = [unwritten(), new Foreseen()];
  const failing = new Set<string>();
  for (const { ref, addTo, isDoomed } of gestures)
    if (isDoomed || ref.after.some((other) => failing.has(other)) || !addTo(foreseen, ref))
      failing.add(ref.id);
  return foreseen;
}

function foreseenState(): Foreseen {
  return (known ??= withFallback("foresee", foreseeAll, () => new Foreseen()));
}

/** The world as this tab's pending gestures will leave it. It is always up to date, so it can be kept over an `await`. */
export const FORESEEN: Seen = {
  figureOf: (actor) => foreseenState().figureOf(actor),
  derivedOf: (actor) => foreseenState().derivedOf(actor),
  itemOf: (actor, id) => foreseenState().itemOf(actor, id),
  recordOf: (combatant) => foreseenState().recordOf(combatant),
};

/** A gesture builds on what its sheet shows, and any other change on what is written. */
export function seenBy(options?: { isGesture?: boolean }): Seen {
  return options?.isGesture ? FORESEEN : WRITTEN;
}

/** The stacks of an actor that a pending gesture changes or makes. */
export function pendingIds(actor: Actor.Implementation): ReadonlySet<string> {
  return foreseenState().changedIds(actor);
}

export function hasUnwritten({ uuid }: Actor.Implementation): boolean {
  return unwritten().some(({ uuids }) => uuids.includes(uuid));
}

/** Runs `act` at once, or as soon as no gesture is pending on an actor. */
export function afterGestures(actor: Actor.Implementation, act: () => unknown): unknown {
  const answers = [...pending.values()].flatMap((each) =>
    each.uuids.includes(actor.uuid) ? [each.answered] : [],
  );
  return answers.length > 0 ? Promise.all(answers).then(() => afterGestures(actor, act)) : act();
}

function announce(gestures: readonly PendingGesture[], isByWrite: boolean = false): void {
  const uuids = new Set(gestures.flatMap((each) => each.uuids));
  if (uuids.size > 0) Hooks.callAll("packAndPace.pendingChanged", uuids, isByWrite);
}

function end(gesture: PendingGesture, isRefused: boolean): void {
  const { id } = gesture.ref;
  const shown = unwritten();
  pending.delete(id);
  if (isRefused) reversible.delete(id);
  if (gesture.isWritten && !gesture.isCrossed) return;
  if (isRefused) for (const later of shown) later.isDoomed ||= later.ref.after.includes(id);
  known = null;
  announce([gesture, ...shown]);
}

/** The user chose a gesture by what the sheet showed, so it must not reach the same stacks in any other state. */
function builtOn(stacks: ReadonlySet<string>): string[] {
  const earlier = unwritten().filter(
    (other) => !other.isDoomed && [...other.stacks].some((stack) => stacks.has(stack)),
  );
  const undone = new Set(earlier.map(({ undoes }) => undoes));
  return earlier.map(({ ref }) => ref.id).filter((id) => !undone.has(id));
}

/** Shows a change on this tab's sheets from now until it is written or refused, and has `send` ask for it. */
export async function show<Result extends Outcome>(
  shown: Shown,
  send: (ref: GestureRef) => Promise<Result>,
): Promise<Result> {
  const id = foundry.utils.randomID();
  const foreseen = foreseenState();
  const firstLook = (): Writes[] => {
    const foresight = shown.addTo(foreseen, { id, after: [] });
    if (foresight?.staged.length && shown.undoes === undefined) reversible.set(id, foresight.reversals());
    if (reversible.size > LIMITS.undoSteps) reversible.delete(reversible.keys().next().value ?? "");
    return foresight?.staged ?? [];
  };
  const staged = orElse("foresee", firstLook, []);
  const stacks = new Set(
    staged.flatMap((writes) => idsIn(writes).map((itemId) => `${writes.key} ${itemId}`)),
  );
  const ref = { id, after: builtOn(stacks) };
  const holders = shown.keys.flatMap((key) => findActor(key) ?? []);
  const uuids = holders.flatMap((actor) => [actor.uuid, ...sharesOf(actor).map(([{ uuid }]) => uuid)]);
  const answer = send(ref);
  const answered = answer
    .catch(() => ({ ok: false }))
    .then(({ ok }) => {
      end(gesture, !ok);
      return ok;
    });
  const gesture: PendingGesture = {
    ...shown,
    ref,
    uuids,
    stacks,
    isWritten: false,
    isDoomed: false,
    isCrossed: false,
    answered,
  };
  pending.set(id, gesture);
  announce([gesture]);
  await answered;
  return answer;
}

export function sendGesture<Result extends Outcome>(
  change: Change,
  send: (change: Change, id: string) => Promise<Result>,
  ownPayment?: OwnPayment,
): Promise<Result> {
  const addTo: Shown["addTo"] = (foreseen, gesture) => foreseen.add({ ...change, gesture }, ownPayment);
  return show({ keys: actorsIn(change), addTo }, (gesture) => send({ ...change, gesture }, gesture.id));
}

export function pendingOn({ uuid }: Actor.Implementation): PendingGesture[] {
  return [...pending.values()].filter(({ keys }) => keys.includes(uuid));
}

export function reversibleGestures(): ReadonlyMap<string, readonly Reversal[]> {
  return reversible;
}

/** A hook's options are its last argument but one. */
function noteWrite(changed: { parent: unknown }, ...rest: unknown[]): void {
  const shown = unwritten();
  const actId = (rest.at(-2) as ActOptions | undefined)?.packAndPaceAct;
  const gesture = pending.get(actId ?? "");
  const holder = isItem(changed) ? changed.actor?.uuid : undefined;
  if (isItem(changed) && !gesture && !shown.some(({ uuids }) => uuids.includes(holder ?? ""))) return;
  if (gesture) gesture.isWritten = true;
  if (gesture?.isCrossed) return;
  known = null;
  const crossed = shown.filter(
    ({ stacks }) => !actId && isItem(changed) && stacks.has(`${holder} ${changed.id}`),
  );
  for (const each of crossed) each.isCrossed = true;
  // Worked out now, since the act may land before a sheet asks.
  if (crossed.length > 0) foreseenState();
  announce(shown, true);
}

/** Follows the writes that finish a pending gesture, or alter what it will do. */
export function watchGestures(): void {
  const writes = changesTo("Item", "Actor", "ActiveEffect", "Token", "Combat", "Combatant");
  onEach([...writes, "packAndPace.settingChanged", "packAndPace.ridersChanged"], noteWrite);
}
