import { textKey } from "./id.ts";

export interface CaughtFault {
  /** The override or hook in which it was first met. */
  where: string;
  message: string;
  stack: string;
}

const reported = new Map<string, CaughtFault>();

/** The faults that this tab has caught since it loaded, oldest first, and each message once. */
export function caughtFaults(): CaughtFault[] {
  return Array.from(reported.values(), (fault) => ({ ...fault }));
}

/** The console gets each fault once and the user one notice in all, since a ruler is drawn many times a second. */
function reportOnce(where: string, thrown: unknown): void {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  if (reported.has(error.message)) return;
  reported.set(error.message, { where, message: error.message, stack: error.stack ?? "" });
  Hooks.onError(where, error, { log: "error" });
  // Avoid `t` here: it reads the ruleset, which may be what failed.
  if (reported.size === 1)
    ui.notifications?.error(game.i18n.localize(textKey("Map.fault")), { console: false });
}

/**
 * Runs the system's part of an override or a canvas hook. If it throws or rejects, the fault is reported and
 * `foundrys` answers in its place, so that a fault of ours never blocks a token or stops the game.
 * Call `super` outside `ours`: an error of Foundry's or of a module's is not ours to catch.
 */
export function withFallback<Result>(
  where: string,
  ours: () => Result,
  foundrys: () => NoInfer<Result>,
): Result {
  const recover = (error: unknown): Result => {
    reportOnce(where, error);
    return foundrys();
  };
  try {
    const result = ours();
    return result instanceof Promise ? (result.catch(recover) as Result) : result;
  } catch (error) {
    return recover(error);
  }
}

/** `withFallback` where Foundry's answer is known beforehand. */
export function orElse<Result>(where: string, ours: () => Result, foundrys: NoInfer<Result>): Result {
  return withFallback(where, ours, () => foundrys);
}

/**
 * `withFallback` for a guard of goods or secrets, which says whether a write may go ahead. Foundry's own answer would
 * be yes, so a guard that faults refuses instead, and says so each time.
 */
export function orRefuse<Allows>(where: string, allows: () => Allows): Allows | false {
  return withFallback<Allows | false>(where, allows, (): false => {
    ui.notifications?.warn(game.i18n.localize(textKey("Map.unchecked")), { console: false });
    return false;
  });
}

/** `withFallback` for work that Foundry would not do at all, such as drawing an overlay. */
export function orSkip(where: string, ours: () => unknown): void {
  withFallback(where, ours, () => {});
}

/** `orSkip` for work that Foundry must wait for. */
export function awaitOrSkip(where: string, ours: () => Promise<unknown>): Promise<unknown> {
  return withFallback(where, ours, async () => {});
}
