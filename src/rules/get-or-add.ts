/** The value under a key. If there is none yet, `fresh` is put there. */
export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, fresh: Value): Value {
  if (!map.has(key)) map.set(key, fresh);
  return map.get(key) ?? fresh;
}
