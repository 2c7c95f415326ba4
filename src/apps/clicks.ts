const busy = new Set<string>();

/**
 * Runs what a button does, unless an earlier press of it is still under way. On a slow connection a second press comes
 * too late to count as a double click, and the button may have been drawn afresh by then, so it is known by `key`.
 */
export async function unlessBusy(key: string, run: () => unknown): Promise<unknown> {
  if (busy.has(key)) return undefined;
  busy.add(key);
  try {
    return await run();
  } finally {
    busy.delete(key);
  }
}
