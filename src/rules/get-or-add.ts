type AnyMap<Key, Value> = Pick<Map<Key, Value>, "get" | "has"> & { set(key: Key, value: Value): unknown };

/** The value under a key. If there is none yet, `fresh` is put there. */
export function getOrAdd<Key, Value>(map: AnyMap<Key, Value>, key: Key, fresh: NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, fresh);
  return map.get(key) ?? fresh;
}
