import { isPlain } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";

export class ForcedDeletion {}

export class ForcedReplacement {
  constructor(readonly value: unknown) {}

  static create(this: void, value: unknown): ForcedReplacement {
    return new ForcedReplacement(value);
  }
}

/** Spells the operators as "-=" and "==" keys, which the store reads. */
export function spellOperators(changes: Data): Data {
  const entries = Object.entries(changes).map(([key, value]): [string, unknown] => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, value.value];
    return [key, isPlain(value) ? spellOperators(value) : value];
  });
  return Object.fromEntries(entries);
}
