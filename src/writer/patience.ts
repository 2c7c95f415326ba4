// socket.io drops the answers that it owes when a connection breaks, so a call to the server may never settle.

const waiting = new Set<() => void>();

/** Resolves as `work` does, or with undefined once the time is up or the connection has broken. */
export async function patiently<Result>(
  work: Promise<Result>,
  milliseconds: number,
): Promise<Result | undefined> {
  let giveUp = (): void => {};
  const timeUp = new Promise<undefined>((resolve) => (giveUp = () => resolve(undefined)));
  const timer = setTimeout(giveUp, milliseconds);
  waiting.add(giveUp);
  return Promise.race([work, timeUp]).finally(() => {
    clearTimeout(timer);
    waiting.delete(giveUp);
  });
}

export function stopWaiting(): void {
  for (const giveUp of waiting) giveUp();
}
