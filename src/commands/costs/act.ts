import { report } from "../../notify.ts";
import { type Acting, actingFor } from "../../queries/acting.ts";
import type { Outcome } from "../../rules/refusal.ts";

const latest = new Map<string, Promise<unknown>>();

/**
 * Does something for a figure that the user owns, and tells them of a refusal.
 * A call waits for an earlier one with the same `what`, and then acts on the turn as that one left it. Every call
 * counts: it is for a button to ignore a double click.
 */
export function actFor<Result extends object>(
  actor: Actor.Implementation | null,
  what: string,
  job: (acting: Acting) => Outcome<Result> | Promise<Outcome<Result>>,
  { quiet }: { quiet?: boolean } = {},
): Promise<Outcome<Result>> {
  const key = `${actor?.uuid} ${what}`;
  const run = async (): Promise<Outcome<Result>> => {
    const acting = actingFor(actor);
    const outcome = acting.ok ? await job(acting) : acting;
    return quiet ? outcome : report(outcome);
  };
  const result: Promise<Outcome<Result>> = (latest.get(key)?.then(run, run) ?? run()).finally(
    () => latest.get(key) === result && latest.delete(key),
  );
  latest.set(key, result);
  return result;
}
