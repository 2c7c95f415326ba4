// In an update, `_del` stands for a field that is removed, and `_replace(value)` for one that is not merged with what
// was there. A macro can pass either to `_preUpdate`, and Foundry makes each field of a `recursive: false` update a
// replacement. Neither is a plain value: both are truthy, and a replacement's fields may only be read, one by one.

import { operators } from "../foundry-14.ts";
import { isRecord } from "../rules/is-record.ts";

type Changes = Record<string, unknown>;

export function isReplacement(value: unknown): boolean {
  return value instanceof operators().ForcedReplacement;
}

/** What a field holds after a change, which may name only a part of a group, such as `uses.value`. */
export function valueAfter<Value>(old: Value, change: unknown): Value {
  const { ForcedDeletion, ForcedReplacement } = operators();
  if (change === undefined) return old;
  if (change instanceof ForcedDeletion) return undefined as Value;
  if (isReplacement(change)) return ForcedReplacement.get(change) as Value;
  if (!isRecord(change)) return change as Value;
  const after: Changes = isRecord(old) ? { ...old } : {};
  for (const [key, inner] of Object.entries(change)) after[key] = valueAfter(after[key], inner);
  return after as Value;
}

/** Lets `work` read and add to an update as plain data, in which a removed field is left out. */
export function asPlainUpdate<Result>(update: object, work: () => Result): Result {
  const { ForcedDeletion, ForcedReplacement } = operators();
  const putBack: (() => void)[] = [];
  const unwrap = (changes: Changes): void => {
    for (const [key, value] of Object.entries(changes)) {
      if (value instanceof ForcedDeletion) {
        changes[key] = undefined;
        putBack.push(() => changes[key] === undefined && (changes[key] = value));
      } else if (isReplacement(value)) {
        changes[key] = ForcedReplacement.get(value);
        putBack.push(() => (changes[key] = ForcedReplacement.create(changes[key])));
      } else if (isRecord(value) && !(value instanceof foundry.abstract.DataModel)) unwrap(value);
    }
  };
  unwrap(update as Changes);
  try {
    return work();
  } finally {
    for (const step of putBack) step();
  }
}
