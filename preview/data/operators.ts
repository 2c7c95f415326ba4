import { isPlain } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";

const VALUE = Symbol("value");

class DataFieldOperator {
  readonly [VALUE]: unknown;

  constructor(value?: unknown) {
    this[VALUE] = value;
  }

  static get(value: unknown): unknown {
    return value instanceof DataFieldOperator ? value[VALUE] : value;
  }
}

export class ForcedDeletion extends DataFieldOperator {}

export class ForcedReplacement extends DataFieldOperator {
  /** Foundry promises only that a field of the value can be read through the operator, so none is listed or set. */
  static create(this: void, value: unknown): ForcedReplacement {
    return new Proxy(new ForcedReplacement(DataFieldOperator.get(value)), {
      get: (target, key): unknown => Reflect.get(key in target ? target : Object(target[VALUE]), key),
    });
  }
}

/** Spells the operators as "-=" and "==" keys, which the store reads. */
export function spellOperators(changes: Data): Data {
  const entries = Object.entries(changes).map(([key, value]): [string, unknown] => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, value[VALUE]];
    return [key, isPlain(value) ? spellOperators(value) : value];
  });
  return Object.fromEntries(entries);
}

/** The reverse, for a difference that is shown to a hook or a method. Foundry gives those no special keys. */
export function withOperators<Changes extends Data>(changes: Changes): Changes {
  const entries = Object.entries(changes).map(([key, value]): [string, unknown] => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    if (key.startsWith("==")) return [key.slice(2), ForcedReplacement.create(value)];
    return [key, isPlain(value) ? withOperators(value) : value];
  });
  return Object.fromEntries(entries) as Changes;
}
