// In Foundry, `actor._source.items` has come apart from the live collection more than once (its issues 9761, 10648
// and 13021). So after each write to an actor's items, that list stays here as it was, until the actor is next reset.
import { deepClone } from "../core/utils.ts";
import { listIn } from "../store/changes.ts";
import type { Data, Source, Write } from "../store/protocol.ts";

const trueLists = new WeakMap<Data, unknown>();

/** Call it before a write to the items. The function that it returns puts the old list back, after the write. */
export function keepOldItems(source: Data, { entries }: Write): () => void {
  const written = new Set(entries.map(({ _id }) => _id));
  const old = listIn(source, "items").map((item) => (written.has(item._id) ? deepClone(item) : item));
  return () => {
    trueLists.set(source, source.items);
    source.items = old;
  };
}

export function withTrueItems(source: Source): Source {
  return { ...source, items: trueLists.get(source) ?? source.items };
}

export function restoreItems(source: Data): void {
  if (trueLists.has(source)) source.items = trueLists.get(source);
  trueLists.delete(source);
}
