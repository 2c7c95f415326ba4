import { type FigureItem, ITEM_DEFAULTS, type ItemSystem, plainItem, withFields } from "../figure/item.ts";
import { fieldsWith, fieldsWithout, initialValues } from "../figure/item-fields.ts";

/** Fields that say where and how many, not what. Stacks may differ in them and still merge. */
const CIRCUMSTANCES: ReadonlySet<string> = new Set(["derived", ...fieldsWithout("tellsApart")]);

const UNUSED = initialValues(fieldsWith("stock"));
const DEFAULTS: Readonly<Record<string, unknown>> = { ...ITEM_DEFAULTS };

/** Whether changing these fields can make an item another thing. */
export function changesIdentity(changes: Partial<ItemSystem>): boolean {
  return Object.keys(changes).some((key) => !CIRCUMSTANCES.has(key));
}

/** An item's `system` without the fields that say where and how many. */
export function withoutCircumstances(system: object): object {
  return Object.fromEntries(Object.entries(system).filter(([key]) => !CIRCUMSTANCES.has(key)));
}

/** A value as text that does not depend on the order of its keys. */
function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  return fieldsOf(value, () => true);
}

function fieldsOf(data: object, counts: (key: string, value: unknown) => boolean): string {
  const values = data as Record<string, unknown>;
  const keys = Object.keys(values).filter((key) => values[key] !== undefined && counts(key, values[key]));
  return keys.sort().reduce((text, key) => `${text}${key}:${textOf(values[key])},`, "{") + "}";
}

/** Stored data may leave out a field that has its default, so such a field tells nothing. */
function tellsApart(key: string, value: unknown): boolean {
  return value !== (DEFAULTS[key] ?? null) && !CIRCUMSTANCES.has(key);
}

/** Equal for two stacks of the same thing, which lose nothing by merging. */
export function identityOf({ type, name, signature, system }: FigureItem): string {
  return `${type} ${textOf(name)} ${textOf(signature ?? null)} ${fieldsOf(system ?? {}, tellsApart)}`;
}

/** Equal for things that differ at most in what is left in them, such as a full waterskin and an empty one. */
export function kindOf(item: FigureItem): string {
  return identityOf(withFields(plainItem(item), UNUSED));
}
