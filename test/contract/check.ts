import type { Stage } from "./stage.ts";

/**
 * Checks by what each confirms. One that this world's settings rule out returns the reason.
 * One that passes without some of its steps returns why each was left out.
 */
export type Checks = Record<string, (stage: Stage) => Promise<string | { leftOut: string[] } | void>>;

const PATIENCE_MS = 8000;
const TIMEOUT_MS = 60_000;
export const NO_ANSWER = `No answer within ${TIMEOUT_MS / 1000} seconds`;

/** Gives up on work that hangs, as a write does whose answer was lost. The work itself cannot be stopped. */
export function inTime<Value>(work: () => Value): Promise<Awaited<Value>> {
  let timer;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(NO_ANSWER)), TIMEOUT_MS);
  });
  return Promise.race([Promise.resolve().then(work), late]).finally(() => clearTimeout(timer));
}

export function holds(condition: unknown, what: string): void {
  if (!condition) throw new Error(`Not so: ${what}`);
}

export function same(actual: unknown, expected: unknown, what: string): void {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, got ${got}`);
}

/** Waits for what Foundry does after a write has resolved, such as drawing, or the later legs of a move. */
export async function until<Value>(find: () => Value, what: string): Promise<NonNullable<Value>> {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
    const found = find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`Never came: ${what}`);
}

/** Records the arguments of each call to a method. It is only for objects of the stage, since it is never undone. */
export function spy(object, method: string) {
  const [calls, original] = [[], object[method]];
  object[method] = (...args) => {
    calls.push(args);
    return original.apply(object, args);
  };
  return calls;
}
