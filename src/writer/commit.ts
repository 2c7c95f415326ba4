import { tellGm } from "../chat/post.ts";
import { onEach } from "../hooks.ts";
import { t } from "../i18n.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { type ActOptions, joined, sendBatch } from "./batch.ts";
import { batonNow, isListed, noteOutcome, passingBaton } from "./baton.ts";
import { doubt, readBack } from "./read-back.ts";
import { inverseOf, isPossible, isWritten, uuidOfWrite, type Write } from "./write.ts";

/** `outdated`: nothing was written, since the world has changed from the one that was planned on. */
export type Committed = Outcome | "outdated";

/** What a request comes to, and the baton that says so. Null while it has not ended. */
interface Passing {
  id: string;
  outcome: Outcome | null;
  batonId: string;
}

/** Sends writes with the baton. Afterward this tab's documents are true, and it is known which writes are missing. */
async function attempt(
  writes: readonly Write[],
  { id, outcome, batonId }: Passing,
  asksModules: boolean,
): Promise<Outcome<{ missing: Write[] }> | "outdated"> {
  const before = batonNow();
  const batch = [...passingBaton(batonId, id, outcome), ...writes];
  const sent = await sendBatch(batch, id, asksModules);
  if (!sent.ok) return sent;
  if (sent.isWhole) return { ok: true, missing: [] };
  for (const write of batch) doubt(uuidOfWrite(write));
  await readBack();
  if ([before, batonId, ""].includes(batonNow()))
    return { ok: true, missing: (writes.length > 0 ? writes : batch).filter((each) => !isWritten(each)) };
  // Another act has the baton. It came either before this one, which was then rejected, or after it.
  return outcome?.ok && isListed(id) ? { ok: true, missing: [] } : "outdated";
}

/** Puts a half-written act right, in one direction or the other. Modules have had their say. */
async function mend(writes: readonly Write[], id: string, outcome: Outcome | null): Promise<boolean> {
  const missing = writes.filter((each) => !isWritten(each));
  const passing = { id, outcome, batonId: foundry.utils.randomID() };
  const made = missing.every(isPossible) && (await attempt(missing, passing, false));
  return typeof made === "object" && made.ok && made.missing.length === 0;
}

/** A plain update by a macro or module does not take the baton, so an act that is on its way can land on top of it. */
interface PlainUpdates {
  /** By UUID, what puts each document of the act back as it was just before the act landed. */
  inverses: Map<string, Write>;
  isOverwritten: boolean;
  stop: () => void;
}

function followPlainUpdates(writes: readonly Write[], batonId: string): PlainUpdates {
  const byUuid = new Map(writes.map((write) => [uuidOfWrite(write), write]));
  const inverses = new Map(writes.map((write) => [uuidOfWrite(write), inverseOf(write)]));
  const stop = onEach(["updateActor", "updateItem"], ({ uuid }: { uuid: string }, _changes, options) => {
    const write = byUuid.get(uuid);
    if (!write || batonNow() === batonId || (options as ActOptions).packAndPaceAct) return;
    followed.isOverwritten ||= JSON.stringify(inverseOf(write)) !== JSON.stringify(inverses.get(uuid));
    inverses.set(uuid, inverseOf(write));
  });
  const followed: PlainUpdates = { inverses, isOverwritten: false, stop };
  return followed;
}

/** Writes all of an act or none. `outcome` is what the request comes to if it is written. */
export async function commit(planned: readonly Write[], id: string, outcome: Outcome): Promise<Committed> {
  const writes = joined(planned).filter((write) => write.action !== "update" || !isWritten(write));
  if (!writes.every(isPossible)) return "outdated";
  const [before, batonId] = [batonNow(), foundry.utils.randomID()];
  const plain = followPlainUpdates(writes, batonId);
  const made = await attempt(writes, { id, outcome, batonId }, true).finally(plain.stop);
  if (made === "outdated" || !made.ok) return made;
  const inverses = [...plain.inverses.values()];
  if (made.missing.length === 0) {
    if (plain.isOverwritten && (await mend(inverses, id, null))) return "outdated";
    noteOutcome(id, outcome);
    return outcome;
  }
  const failure = refuse("writeFailed");
  // A document that was to be deleted may be gone for another reason, so only the other writes tell.
  const hasBegun =
    batonNow() === batonId || writes.some((each) => each.action !== "delete" && isWritten(each));
  if (!hasBegun) return batonNow() === before && writes.every(isPossible) ? failure : "outdated";
  const isCompleted = await mend(writes, id, outcome);
  const end = isCompleted ? "completed" : (await mend(inverses, id, failure)) ? "takenBack" : "broken";
  await tellGm(t(`Writer.half.${end}`));
  return isCompleted ? outcome : failure;
}
