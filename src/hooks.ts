/** The hooks that follow a document of these kinds being created, updated or deleted. */
export function changesTo(...documentNames: string[]): string[] {
  return documentNames.flatMap((name) => ["create", "update", "delete"].map((verb) => verb + name));
}

/** Listens to several hooks whose first argument is of one kind. Returns the function that stops listening. */
export function onEach<First>(
  hooks: readonly string[],
  listener: (first: First, ...rest: unknown[]) => unknown,
): () => void {
  const [names, handler] = [hooks as "ready"[], listener as () => void];
  for (const name of names) Hooks.on(name, handler);
  return () => names.forEach((name) => Hooks.off(name, handler));
}

/** Foundry calls a hook for each document of a write. This makes a listener that does its work once, after them all. */
export function oncePerWrite(work: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const run = (): void => {
    timer = undefined;
    work();
  };
  return () => void (timer ??= setTimeout(run));
}

/** Resolves once `isOver` holds after one of these hooks, or else when the time is up. */
export function waitUntil(
  isOver: () => boolean,
  hooks: readonly string[],
  milliseconds: number,
): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      stopListening();
      clearTimeout(timeout);
      resolve();
    };
    const stopListening = onEach(hooks, () => isOver() && end());
    const timeout = setTimeout(end, milliseconds);
  });
}
