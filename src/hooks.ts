import type { Charge } from "./rules/costs/turn.ts";

// The system's own hooks. Those that let modules cancel an act are in `commands/with-hooks.ts`.
declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** A setting that figures or their display depend on has changed. */
      "packAndPace.rulesChanged": () => void;
      /** Any of the system's settings has changed. It comes last, when the figures are up to date. */
      "packAndPace.settingChanged": (key: string) => void;
      /** The GM has chosen other members for the party. */
      "packAndPace.partyChanged": () => void;
      /** This user has entered another road, or the hours of light have gone down. */
      "packAndPace.outlookChanged": () => void;
      /** Another tab has come or gone. */
      "packAndPace.tabsChanged": () => void;
      /** What `canUndo` says of this actor may have changed. */
      "packAndPace.undoChanged": (actor: Actor.Implementation) => void;
      "packAndPace.spent": (actor: Actor.Implementation, charges: readonly Charge[]) => void;
      /** What the sheets of these actors should show has changed: by a gesture or its answer, or by a write. */
      "packAndPace.pendingChanged": (uuids: ReadonlySet<string>, isByWrite: boolean) => void;
      /** Combatants have changed. Foundry's own hooks for that come before it has rebuilt `combat.turns`. */
      "packAndPace.turnsChanged": (combat: Combat) => void;
      /** What is lit, or where, may have changed. */
      "packAndPace.lightsChanged": () => void;
      /** What an actor bears has changed, and with it its figures, though nothing was written to it. */
      "packAndPace.ridersChanged": (bearer: Actor.Implementation) => void;
    }
  }
}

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

/** Listens to those updates of a kind of document that change any of some fields, given as paths. */
export function onUpdate<Name extends "Actor" | "Combat" | "Scene" | "Token">(
  name: Name,
  paths: readonly string[],
  listener: (document: foundry.abstract.Document.ImplementationFor<Name>) => unknown,
): void {
  onEach([`update${name}`], (document: Parameters<typeof listener>[0], changes) => {
    if (paths.some((path) => foundry.utils.hasProperty(changes as object, path))) listener(document);
  });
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
