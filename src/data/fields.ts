import { t } from "../i18n.ts";
import { LIMITS } from "../rules/limits.ts";

const { ArrayField, BooleanField, HTMLField, NumberField, SchemaField, StringField } = foundry.data.fields;

export interface Bounds {
  min?: number;
  max?: number;
  whole?: boolean;
}

/** An update may name only a part of a group. */
type Assigned<Value> = Value extends object ? Partial<Value> : Value;

export type FieldOf<Value> = foundry.data.fields.DataField<{ required: true }, Assigned<Value>, Value, Value>;

/** The fields that hold some values. A model whose schema lacks one of them, or gives it another type, does not compile. */
export type SchemaOf<Values> = { [Key in keyof Values]-?: FieldOf<Values[Key]> };

/** Stored data may leave a field out, but a model must have it. */
export type Whole<Data> = { [Key in keyof Data]-?: Whole<Data[Key]> };

/** Names the value of a field, of which the published types infer a looser one than the rules'. */
function holding<Value>(field: foundry.data.fields.DataField.Any): FieldOf<Value> {
  return field as FieldOf<Value>;
}

const ABSENT = { required: true, nullable: true, initial: null } as const;

let isBounded = true;

/** Foundry drops an effect whose result a field refuses, so a curse of −10 would do nothing to a Strength of 8. */
export function withoutBounds(applyEffects: () => void): void {
  isBounded = false;
  try {
    applyEffects();
  } finally {
    isBounded = true;
  }
}

/** Foundry's own `min`, `max` and `integer` silently bend a bad value to fit. This refuses it, and says why. */
function within(bounds: Bounds): (value: unknown) => void {
  return (value) => {
    if (typeof value !== "number") return;
    const { min = -LIMITS.amount, max = LIMITS.amount, whole }: Bounds = isBounded ? bounds : {};
    if (value < min) throw new Error(t("Invalid.tooLow", { value, min }));
    if (value > max) throw new Error(t("Invalid.tooHigh", { value, max }));
    if (whole && !Number.isInteger(value)) throw new Error(t("Invalid.notWhole", { value }));
  };
}

/** The options of a number field. Foundry keeps `bounds` among them, and the sheets read from it what can be typed. */
function bounded(bounds: Bounds): { bounds: Bounds; validate: (value: unknown) => void } {
  return { bounds, validate: within(bounds) };
}

export function number(initial: number, bounds: Bounds = {}): FieldOf<number> {
  return holding(new NumberField({ required: true, nullable: false, initial, ...bounded(bounds) }));
}

export function optionalNumber(bounds: Bounds = {}): FieldOf<number | null> {
  return holding(new NumberField({ ...ABSENT, ...bounded(bounds) }));
}

export function flag(initial: boolean = false): FieldOf<boolean> {
  return holding(new BooleanField({ required: true, initial }));
}

export function text(initial: string = ""): FieldOf<string> {
  return holding(new StringField({ required: true, blank: true, initial }));
}

export function optionalText(): FieldOf<string | null> {
  return holding(new StringField({ ...ABSENT }));
}

export function richText(): FieldOf<string> {
  return holding(new HTMLField({ required: true, blank: true }));
}

/** One of `values`, each labelled by `PACKPACE.<labels>.<value>`, and a blank one by `none`. */
export function choice<Value extends string>(
  values: readonly Value[],
  initial: Value,
  labels: string,
): FieldOf<Value> {
  const choices = Object.fromEntries(values.map((value) => [value, `PACKPACE.${labels}.${value || "none"}`]));
  return holding(new StringField({ required: true, blank: "" in choices, initial, choices }));
}

export function optionalChoice<Value extends string>(values: readonly Value[]): FieldOf<Value | null> {
  return holding(new StringField({ ...ABSENT, choices: [...values] }));
}

export function group<Values extends object>(fields: NoInfer<SchemaOf<Values>>): FieldOf<Values> {
  return holding(new SchemaField(fields as foundry.data.fields.DataSchema));
}

/** Fields that belong together, and that are null as a whole on an item without them. */
export function optionalGroup<Values extends object>(
  fields: NoInfer<SchemaOf<Values>>,
): FieldOf<Values | null> {
  return holding(new SchemaField(fields as foundry.data.fields.DataSchema, { ...ABSENT }));
}

export function listOf<Values extends object>(fields: NoInfer<SchemaOf<Values>>): FieldOf<Values[]> {
  return holding(new ArrayField(new SchemaField(fields as foundry.data.fields.DataSchema)));
}
