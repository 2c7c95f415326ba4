import type { Data } from "../store/protocol.ts";

export function isPlain(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Copies arrays and plain objects. Like Foundry's, it hands back any other object uncopied. */
export function deepClone<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(deepClone) as T;
  if (!isPlain(value)) return value;
  const copy: Data = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy as T;
}

export function equals(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((each, index) => equals(each, b[index]));
  }
  if (!isPlain(a) || !isPlain(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equals(a[key], b[key]));
}

export function getProperty(object: unknown, path: string): unknown {
  if (typeof object === "object" && object !== null && path in object) return (object as Data)[path];
  let value = object;
  for (const key of path.split(".")) {
    if (value === null || (typeof value !== "object" && typeof value !== "function")) return undefined;
    value = (value as Data)[key];
  }
  return value;
}

export const hasProperty = (object: unknown, path: string): boolean =>
  getProperty(object, path) !== undefined;

export function setProperty(object: object, path: string, value: unknown): boolean {
  const keys = path.split(".");
  if (keys.some((key) => ["__proto__", "constructor", "prototype"].includes(key))) return false;
  const last = keys.pop() ?? "";
  const holder = keys.reduce((outer, key) => (outer[key] ??= {}) as Data, object as Data);
  const changed = holder[last] !== value;
  holder[last] = value;
  return changed;
}

export function expandObject<T>(value: T): T {
  if (Array.isArray(value)) return value.map(expandObject) as T;
  if (!isPlain(value)) return value;
  const expanded: Data = {};
  for (const key of Object.keys(value)) {
    if (key.includes(".")) setProperty(expanded, key, expandObject(value[key]));
    else if (key !== "__proto__") expanded[key] = expandObject(value[key]);
  }
  return expanded as T;
}

export function isEmpty(value: unknown): boolean {
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return value == null || (typeof value === "object" && Object.keys(value).length === 0);
}

export function mergeObject<T extends object>(original: T, other: object = {}, options: Data = {}): T {
  const { overwrite = true, inplace = true, performDeletions = false } = options;
  const target = (inplace ? original : deepClone(original)) as Data;
  for (const [key, value] of Object.entries(expandObject(other))) {
    const present = target[key];
    if (key.startsWith("-=") && performDeletions) delete target[key.slice(2)];
    else if (isPlain(value) && typeof present === "object" && present && !Array.isArray(present))
      mergeObject(present, value, { ...options, inplace: true });
    else if (overwrite || !(key in target)) target[key] = value;
  }
  return target as T;
}

const ID_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export function randomID(length = 16): string {
  let id = "";
  while (id.length < length) id += ID_CHARACTERS.charAt(Math.random() * ID_CHARACTERS.length);
  return id;
}

export const getRoute = (path: string): string => `/${path}`;

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};
export const escapeHTML = (text: unknown): string =>
  String(text).replace(/[&<>"']/g, (c) => ENTITIES[c] ?? c);

export function debounce<A extends unknown[]>(
  callback: (...args: A) => void,
  delay: number,
): (...args: A) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return function (this: unknown, ...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

/** A class and those it extends, nearest first. */
export function lineage<T extends object>(cls: T): T[] {
  const parent = Object.getPrototypeOf(cls) as T;
  return parent === Function.prototype ? [cls] : [cls, ...lineage(parent)];
}

/** Runs tasks one at a time, in the order added. Foundry's own also takes a greater limit. */
export class Semaphore {
  #last: Promise<unknown> = Promise.resolve();

  add<R>(task: () => R | Promise<R>): Promise<R> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => undefined);
    return result;
  }
}
