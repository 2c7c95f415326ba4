import { dataOf } from "../../data/adapter.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { worldTime } from "../../queries/light.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { planUndo, type Reversal, reversalsOf } from "../../rules/inventory/undo.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { settleActors } from "../../writer/items/recovery.ts";
import { mustWait, writeAll } from "../../writer/items/transaction.ts";
import { planInputFor } from "../inventory/plan.ts";
import { setVitals, type Vitals, vitalsOf } from "./vitals.ts";

/** All that a journey changes, or that undoing one does. */
export interface Passage {
  gear: Plan;
  members: { actor: FigureActor; vitals: Vitals }[];
  seconds: number;
}

/** How often putting a thing back is tried before the GM is asked to look. */
const ATTEMPTS = 3;

export async function planReversal(reversals: readonly Reversal[]): Promise<Outcome<{ plan: Plan }>> {
  const keys = reversals.map(({ key }) => key);
  await settleActors(keys);
  return planUndo(planInputFor(keys, null), reversals);
}

async function putGearBack(reversals: readonly Reversal[], user: User.Implementation): Promise<boolean> {
  const planned = await planReversal(reversals);
  return planned.ok && (await writeAll(stageWrites(planned.plan), user)) === "done";
}

async function setAllVitals(members: Passage["members"]): Promise<boolean> {
  return (await Promise.all(members.map(({ actor, vitals }) => setVitals(actor, vitals)))).every(Boolean);
}

async function advanceClock(seconds: number): Promise<boolean> {
  const start = worldTime();
  await game.time.advance(seconds).catch((error: unknown) => console.warn(error));
  // A module may keep the clock running meanwhile.
  return Math.abs(worldTime() - start - seconds) < Math.abs(seconds) / 2;
}

async function persist(step: () => Promise<boolean>): Promise<boolean> {
  for (let tried = 0; tried < ATTEMPTS; tried++) if (await step()) return true;
  return false;
}

/**
 * Writes it all, or puts back what it wrote. The clock comes last, since modules and other figures' lights answer to it
 * in ways that cannot be taken back. Call this only from a request handler, because the queue runs those one at a time.
 */
export async function writePassage(
  { gear, members, seconds }: Passage,
  user: User.Implementation,
): Promise<Outcome<{ reversals: Reversal[] }>> {
  const staged = stageWrites(gear);
  if (mustWait(staged)) return refuse("transferPending");
  const reversals = reversalsOf(gear, staged, (item) => withSignature(dataOf(item)));
  const before = members.map(({ actor }) => ({ actor, vitals: vitalsOf(actor) }));
  const hasVitals = await setAllVitals(members);
  const hasGear = hasVitals && (await writeAll(staged, user)) === "done";
  if (hasGear && (await advanceClock(seconds))) return { ok: true, reversals };
  const isGearBack = !hasGear || (await persist(() => putGearBack(reversals, user)));
  const areVitalsBack = await persist(() => setAllVitals(before));
  return refuse(isGearBack && areVitalsBack ? "writeFailed" : "journeyBrokeOff");
}
