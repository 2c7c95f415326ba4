import { reportError, violation } from "./violations.ts";

interface Listener {
  id: number;
  once: boolean;
  fn: (...args: never[]) => unknown;
}

const listeners = new Map<string, Listener[]>();
let lastId = 0;

function run(hook: string, { id, once, fn }: Listener, args: unknown[]): unknown {
  if (once) Hooks.off(hook, id);
  try {
    return fn(...(args as never[]));
  } catch (error) {
    return reportError(`Hook ${hook}`, error);
  }
}

export const Hooks = {
  on(hook: string, fn: Listener["fn"], { once = false } = {}): number {
    if (hook === "renderChatMessage") violation("deprecated", "the renderChatMessage hook");
    listeners.set(hook, [...(listeners.get(hook) ?? []), { id: ++lastId, once, fn }]);
    return lastId;
  },
  once: (hook: string, fn: Listener["fn"]): number => Hooks.on(hook, fn, { once: true }),
  off(hook: string, which: number | Listener["fn"]): void {
    listeners.set(hook, listeners.get(hook)?.filter(({ id, fn }) => id !== which && fn !== which) ?? []);
  },
  call: (hook: string, ...args: unknown[]): boolean =>
    (listeners.get(hook) ?? []).every((listener) => run(hook, listener, args) !== false),
  callAll(hook: string, ...args: unknown[]): true {
    for (const listener of listeners.get(hook) ?? []) run(hook, listener, args);
    return true;
  },
  onError: reportError,
  get events(): Record<string, Listener[]> {
    return Object.fromEntries(listeners);
  },
};

/** The hooks that follow a write to some kinds of document. */
export const changesTo = (...documentNames: string[]): string[] =>
  documentNames.flatMap((name) => ["create", "update", "delete"].map((action) => action + name));
