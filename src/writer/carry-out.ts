import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";
import { batonNow, ensureBaton, noteOutcome, outcomeOf } from "./baton.ts";
import { commit } from "./commit.ts";
import { patiently } from "./patience.ts";
import { enqueue } from "./queue.ts";
import { readBack, writing } from "./read-back.ts";
import { finishSequel } from "./sequel.ts";
import { type Act, type Write, writesIn } from "./write.ts";

/** What a request comes to, and what is written to make it so. A refusal can have an act too. */
export type Planned<Result extends object = object> = Outcome<Result> & { act?: Act };

/** Adds parts to a planned act, unless it is refused. */
export function alsoWriting<Result extends object>(
  planned: Planned<Result>,
  ...parts: (Act | null | undefined)[]
): Planned<Result> {
  return planned.ok ? { ...planned, act: [planned.act, ...parts].flatMap((part) => part ?? []) } : planned;
}

/** Plans from the documents as they are now, and writes nothing that could not be written twice. */
export type Planner = () => Planned | Promise<Planned>;

/** How long any other call to the server may hold up the queue. */
const PATIENCE_MS = 45_000;
/** A request is planned this often if each time another tab's act lands first. */
const ATTEMPTS = 25;

async function catchUp(): Promise<true> {
  await readBack();
  await ensureBaton();
  await finishSequel();
  return true;
}

/**
 * Passes the baton with no other write, so that nothing which is on its way for a request can land any more.
 * Resolves with how the request has ended: as `refusal`, unless it had been carried out already.
 */
async function callOffNow(id: string, refusal: Refusal): Promise<Outcome> {
  const pass = async (): Promise<Outcome | undefined> => {
    for (let tried = 0; tried < ATTEMPTS; tried++) {
      await readBack();
      const ended = outcomeOf(id) ?? (batonNow() ? await writing(commit([], id, refusal)) : null);
      if (ended !== undefined && ended !== "outdated") return outcomeOf(id) ?? undefined;
    }
    return undefined;
  };
  return (await patiently(pass(), PATIENCE_MS).catch(console.warn)) ?? refuse("unconfirmed");
}

export function callOff(id: string, refusal: Refusal): Promise<Outcome> {
  return enqueue(() => callOffNow(id, refusal));
}

/**
 * For work that is already in the queue, such as a migration. Even with no writes it takes the baton, so that no act
 * which was planned before it can land afterward.
 */
export async function writeNow(writes: readonly Write[]): Promise<boolean> {
  const outcome = await commit(writes, foundry.utils.randomID(), { ok: true });
  return outcome !== "outdated" && outcome.ok;
}

async function planAndWrite(id: string, plan: Planner): Promise<Outcome> {
  for (let tried = 0; tried < ATTEMPTS; tried++) {
    if (!(await patiently(catchUp(), PATIENCE_MS))) return refuse("noAnswer");
    const [ended, baton] = [outcomeOf(id), batonNow()];
    if (ended) return ended;
    const { act = [], ...outcome } =
      (await writing(Promise.resolve(plan()), PATIENCE_MS)) ?? (refuse("unconfirmed") as Planned);
    const writes = writesIn(act);
    if (writes.length > 0 && batonNow() !== baton) continue;
    const made = writes.length > 0 ? await writing(commit(writes, id, outcome).catch(console.warn)) : outcome;
    if (made === "outdated") continue;
    const written = made ?? (await callOffNow(id, refuse("writeFailed")));
    if (written.ok) for (const part of act) if (typeof part === "function") part();
    await finishSequel();
    return written;
  }
  return refuse("writeFailed");
}

/** Plans a request and writes its act, once this tab's earlier requests have ended. It is never carried out twice. */
export function carryOut(id: string, plan: Planner): Promise<Outcome> {
  return enqueue(async () => {
    const outcome = await planAndWrite(id, plan);
    noteOutcome(id, outcome);
    return outcome;
  });
}
