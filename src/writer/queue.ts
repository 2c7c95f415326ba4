import { type Outcome, refuse } from "../rules/refusal.ts";

let tail: Promise<unknown> = Promise.resolve();

/**
 * Runs a job once all earlier ones have ended. Foundry has no compare-and-swap, so planning from current data and
 * writing the result is safe only if nothing else of ours runs in between. A job must never wait for a later job.
 */
export function enqueue<Result extends Outcome>(
  job: () => Promise<Result>,
): Promise<Result | Outcome<never>> {
  const result = tail.then(job).catch((error: unknown) => {
    console.error(error);
    return refuse("unexpected", { message: error instanceof Error ? error.message : String(error) });
  });
  tail = result;
  return result;
}
