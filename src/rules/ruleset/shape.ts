import type { Reason, Refusal } from "../refusal.ts";

// A ruleset's type is derived from its shape. That type is published, so the shape is not made of valibot's schemas,
// which would make every user of the package install valibot.

/** What a field may hold. Given a value and the field's path, it says what is wrong with the value. */
export interface Shape<Value> {
  (value: unknown, field: string): Refusal | null;
  /** Only for the compiler. */
  holds?: Value;
}

export type ValueOf<Of> = Of extends Shape<infer Value> ? Value : never;

type Fault = Extract<Reason, `rule${string}`>;

export function faultAt(field: string, reason: Fault, first: unknown = "", second: unknown = ""): Refusal {
  return { ok: false, reason, details: { field, first: String(first), second: String(second) } };
}

function isBetween(value: unknown, min: number, max: number): boolean {
  return typeof value === "number" && value >= min && value <= max;
}

export function between(min: number, max: number): Shape<number> {
  return (value, field) => (isBetween(value, min, max) ? null : faultAt(field, "ruleNumber", min, max));
}

export function whole(min: number, max: number): Shape<number> {
  return (value, field) =>
    Number.isInteger(value) && isBetween(value, min, max) ? null : faultAt(field, "ruleWhole", min, max);
}

export function anyOf<const Option>(options: readonly Option[]): Shape<Option> {
  return (value, field) =>
    options.includes(value as Option) ? null : faultAt(field, "ruleChoice", options.join(", "));
}

export function textLike(pattern: RegExp, fault: Fault): Shape<string> {
  return (value, field) => (typeof value === "string" && pattern.test(value) ? null : faultAt(field, fault));
}

export function orNull<Value>(shape: Shape<Value>): Shape<Value | null> {
  return (value, field) => (value === null ? null : shape(value, field));
}

/** House rules that were stored before the field was added lack it, so `parseRuleset` fills it in. */
export function added<Value>(shape: Shape<Value>): Shape<Value> {
  return (value, field) => (value === undefined ? null : shape(value, field));
}

export function list<Item>(item: Shape<Item>, min: number, max: number): Shape<readonly Item[]> {
  return (value, field) =>
    Array.isArray(value) && isBetween(value.length, min, max)
      ? (Array.from(value, (entry, index) => item(entry, `${field}.${index}`)).find(Boolean) ?? null)
      : faultAt(field, "ruleList", min, max);
}

export function group<Values>(shapes: { [Key in keyof Values]: Shape<Values[Key]> }): Shape<Values> {
  return (value, field) => {
    if (typeof value !== "object" || !value) return faultAt(field, "ruleMissing");
    const pathOf = (key: string): string => (field ? `${field}.${key}` : key);
    for (const [key, shape] of Object.entries<Shape<unknown>>(shapes)) {
      const fault = shape(Reflect.get(value, key), pathOf(key));
      if (fault) return key in value ? fault : faultAt(pathOf(key), "ruleMissing");
    }
    const unknown = Object.keys(value).find((key) => !Object.hasOwn(shapes, key));
    return unknown === undefined ? null : faultAt(pathOf(unknown), "ruleUnknown");
  };
}

/** A group whose fields all have one shape. */
export function each<Key extends string, Value>(
  keys: readonly Key[],
  shape: Shape<Value>,
): Shape<Record<Key, Value>> {
  return group(Object.fromEntries(keys.map((key) => [key, shape]))) as Shape<Record<Key, Value>>;
}
