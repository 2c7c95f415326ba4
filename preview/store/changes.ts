import { deepClone, equals, isPlain } from "../core/utils.ts";
import { type Data, EMBEDDED, embeddedKey, type Source, type Write } from "./protocol.ts";

/** Merges a difference into plain data. A key "-=a" deletes `a`, and "==a" replaces it whole. */
export function patch(target: Data, changes: Data): Data {
  for (const [key, value] of Object.entries(changes)) {
    const present = target[key];
    if (value === undefined || key === "__proto__") continue;
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else target[key] = isPlain(value) ? patch(isPlain(present) ? present : {}, value) : deepClone(value);
  }
  return target;
}

/**
 * The difference that `patch` needs to turn `before` into `after`. What `asked` replaces whole stays a replacement, and
 * with `keepsAll` its keys are listed whether they changed or not.
 */
export function difference(before: Data, after: Data, asked: Data = {}, keepsAll = false): Data {
  const changes: Data = {};
  for (const [key, value] of Object.entries(after)) {
    const [old, part] = [before[key], asked[key]];
    if (`==${key}` in asked) {
      if (keepsAll || !equals(old, value)) changes[`==${key}`] = value;
    } else if (isPlain(old) && isPlain(value)) {
      const inner = difference(old, value, isPlain(part) ? part : {}, keepsAll);
      if (Object.keys(inner).length > 0) changes[key] = inner;
    } else if ((keepsAll && key in asked) || !equals(old, value)) changes[key] = value;
  }
  for (const key of Object.keys(before)) if (!(key in after)) changes[`-=${key}`] = null;
  return changes;
}

export const listIn = (source: Data, key: string): Source[] => (source[key] ??= []) as Source[];
export const indexById = (list: Source[]): Map<string, Source> =>
  new Map(list.map((each) => [each._id, each]));

/** Applies a difference to a document. Embedded documents in it are matched by id, and added if new. */
export function patchDocument(documentName: string, source: Data, changes: Data): void {
  const own = { ...changes };
  for (const [name, key] of Object.entries(EMBEDDED[documentName] ?? {})) {
    if (!(key in own)) continue;
    const present = indexById(listIn(source, key));
    for (const entry of listIn(own, key)) {
      const child = present.get(entry._id);
      if (child) patchDocument(name, child, entry);
      else listIn(source, key).push(deepClone(entry));
    }
    delete own[key];
  }
  patch(source, own);
}

/** The data of an unlinked token's actor: its base actor, overlaid with the token's delta. */
export function applyDelta(base: Source, delta: Data): Source {
  const actor = deepClone(base);
  for (const [key, value] of Object.entries(delta)) {
    if (key === "items" || key === "effects") {
      const merged = indexById([...listIn(actor, key), ...deepClone(listIn(delta, key))]);
      actor[key] = [...merged.values()].filter((entry) => !entry._tombstone);
    } else if (key !== "_id" && value !== null) patch(actor, { [key]: value });
  }
  return actor;
}

/** Keeps in a token's delta what a write did to the token's actor. */
export function recordInDelta(token: Data, actor: Source, write: Write): void {
  const delta = (token.delta ??= {}) as Data;
  const keep = (key: string, entries: { _id: string }[]): void => {
    const [now, kept] = [indexById(listIn(actor, key)), indexById(listIn(delta, key))];
    for (const { _id } of entries) kept.set(_id, deepClone(now.get(_id)) ?? { _id, _tombstone: true });
    delta[key] = [...kept.values()];
  };
  const owner = write.path[3];
  if (owner) return keep(embeddedKey("Actor", owner[0]), [{ _id: owner[1] }]);
  if (write.documentName !== "Actor") return keep(embeddedKey("Actor", write.documentName), write.entries);
  for (const { items, effects, ...own } of write.entries) {
    patch(delta, own);
    keep("items", listIn({ items }, "items"));
    keep("effects", listIn({ effects }, "effects"));
  }
}
