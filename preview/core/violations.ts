import { host } from "./globals.ts";
import { isPlain } from "./utils.ts";

export type ViolationKind = "api" | "deprecated" | "data" | "permission" | "template" | "language" | "error";

/** Records something that a real Foundry would refuse, or pass over in silence to the user's harm. */
export function violation(kind: ViolationKind, message: string): void {
  host.report(`${kind}: ${message}`);
}

export function reportError(where: string, error: unknown): void {
  violation("error", `${where}: ${error instanceof Error ? error.stack : String(error)}`);
}

/** Names that modules add, or that tools look for on any object. Their absence is normal. */
const OPTIONAL = /^(dice3d|itempiles|babele|then|toJSON|nodeType|tagName|asymmetricMatch|[$@_].*)$/;

/** Wraps a namespace, to `depth` levels, so that reading a name it lacks is a violation. */
export function guard<T extends object>(name: string, namespace: T, depth: number): T {
  const inner = new WeakMap<object, object>();
  return new Proxy(namespace, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      if (typeof key === "symbol") return value;
      if (!(key in target) && !OPTIONAL.test(key)) {
        violation("api", `${name}.${key} is unknown`);
      }
      if (depth <= 1 || !isPlain(value) || (Object.isFrozen(target) as boolean)) return value;
      if (!inner.has(value)) inner.set(value, guard(`${name}.${key}`, value, depth - 1));
      return inner.get(value);
    },
  });
}
