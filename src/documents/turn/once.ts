import { report } from "../../notify.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { type Acting, actingFor } from "./request.ts";

const running = new Map<string, Promise<Outcome>>();

/**
 * Does something for a figure that the user owns, and tells them of a refusal.
 * Asking for the same again while it is under way joins the first call, so nothing is rolled twice.
 */
export function actOnce<Result extends object>(
  actor: Actor.Implementation | null,
  what: string,
  job: (acting: Acting) => Promise<Outcome<Result>>,
  { quiet }: { quiet?: boolean } = {},
): Promise<Outcome<Result>> {
  const key = `${actor?.uuid} ${what}`;
  const run = async (): Promise<Outcome<Result>> => {
    const acting = actingFor(actor);
    const outcome = acting.ok ? await job(acting) : acting;
    return quiet ? outcome : report(outcome);
  };
  const result =
    (running.get(key) as Promise<Outcome<Result>> | undefined) ?? run().finally(() => running.delete(key));
  running.set(key, result);
  return result;
}
