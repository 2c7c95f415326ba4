import { type FigureActor, findActor } from "../../queries/actors.ts";
import { type EffectData, planEffects } from "../../queries/effects.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { hurt, restore, setHitPoints, storedHitPoints } from "../combat/damage.ts";
import type { Use } from "./plan.ts";

// The writes of a use besides its cost and its item. Call these only from a request handler. Each notes how it is taken
// back, as a difference and not as the old value, so that an undo keeps whatever else has happened since.

/** False if Foundry did not make the write. */
export type Reversal = () => Promise<boolean>;

/** A figure that has been deleted has nothing to take back. */
function onFigure({ uuid }: FigureActor, reverse: (actor: FigureActor) => Promise<boolean>): Reversal {
  return async () => {
    const actor = findActor(uuid);
    return !actor?.isFigure() || reverse(actor);
  };
}

/** Gives back what was taken, but not past the maximum to a figure that has recovered since. */
function refilled(now: number, taken: number, before: number, max: number): number {
  return Math.min(now + taken, Math.max(now, before, max));
}

function storedPoints(actor: FigureActor): number {
  return (actor._source.system as { pool: { value: number } }).pool.value;
}

async function setPoints(actor: FigureActor, value: number): Promise<boolean> {
  await actor.update({ system: { pool: { value } } }).catch((error: unknown) => console.warn(error));
  return storedPoints(actor) === value;
}

async function drawPoints(user: FigureActor, points: number, reversals: Reversal[]): Promise<boolean> {
  const before = storedPoints(user);
  const taken = Math.min(points, before);
  if (taken === 0) return true;
  if (!(await setPoints(user, before - taken))) return false;
  reversals.push(
    onFigure(user, (actor) =>
      setPoints(actor, refilled(storedPoints(actor), taken, before, actor.system.pool.max)),
    ),
  );
  return true;
}

/** `amount` is the hit points that the target gained or lost. */
async function applyTotal(
  { target, activation }: Use,
  total: number,
  reversals: Reversal[],
): Promise<Outcome<{ amount: number }>> {
  if (activation.result === "none") return { ok: true, amount: 0 };
  const before = storedHitPoints(target);
  const outcome = await (activation.result === "heal" ? restore(target, total) : hurt(target, total, false));
  if (!outcome.ok) return outcome;
  const lost = before - storedHitPoints(target);
  const reverse = (actor: FigureActor): Promise<boolean> =>
    setHitPoints(actor, refilled(storedHitPoints(actor), lost, before, actor.system.hp.max));
  if (lost !== 0) reversals.push(onFigure(target, reverse));
  return { ok: true, amount: Math.abs(lost) };
}

/** Adds first, so that a figure is never left with neither if a write fails. */
async function swapEffects(actor: FigureActor, added: EffectData[], removed: EffectData[]): Promise<boolean> {
  const has = ({ _id }: EffectData): boolean => actor.effects.has(_id);
  const missing = foundry.utils.deepClone(added.filter((effect) => !has(effect)));
  if (missing.length > 0)
    await actor
      .createEmbeddedDocuments("ActiveEffect", missing as never, { keepId: true })
      .catch(console.warn);
  if (!added.every(has)) return false;
  const ids = removed.filter(has).map(({ _id }) => _id);
  if (ids.length > 0) await actor.deleteEmbeddedDocuments("ActiveEffect", ids).catch(console.warn);
  return !removed.some(has);
}

function giveEffects({ item, target }: Use, reversals: Reversal[]): Promise<boolean> {
  const { created, deleted } = planEffects(item, target);
  if (created.length > 0) reversals.push(onFigure(target, (actor) => swapEffects(actor, deleted, created)));
  return swapEffects(target, created, deleted);
}

/** Stops at the first write that fails. `reversals` then takes back those before it. */
export async function applyResults(
  user: FigureActor,
  use: Use,
  total: number,
  reversals: Reversal[],
): Promise<Outcome<{ amount: number }>> {
  const isWritten =
    (await drawPoints(user, use.activation.points ?? 0, reversals)) && (await giveEffects(use, reversals));
  return isWritten ? applyTotal(use, total, reversals) : refuse("writeFailed");
}
