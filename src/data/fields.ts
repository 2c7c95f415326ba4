import { t } from "../i18n.ts";
import { LIMITS } from "../rules/limits.ts";

const { BooleanField, NumberField, StringField } = foundry.data.fields;

export interface Bounds {
  min?: number;
  max?: number;
  whole?: boolean;
}

export type NumberOf<Nullable extends boolean> = foundry.data.fields.NumberField<{
  required: true;
  nullable: Nullable;
  initial: Nullable extends true ? null : number;
}>;
export type Flag = foundry.data.fields.BooleanField<{ required: true; initial: boolean }>;
export type Text = foundry.data.fields.StringField<{ required: true; blank: true; initial: string }>;
export type OptionalText = foundry.data.fields.StringField<{ required: true; nullable: true; initial: null }>;
export type RichText = foundry.data.fields.HTMLField<{ required: true; blank: true }>;
export type Choice<Value extends string> = foundry.data.fields.StringField<
  { required: true },
  Value,
  Value,
  Value
>;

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

export function number(initial: number, bounds: Bounds = {}): NumberOf<false> {
  return new NumberField({ required: true, nullable: false, initial, validate: within(bounds) });
}

export function optionalNumber(bounds: Bounds = {}): NumberOf<true> {
  return new NumberField({ required: true, nullable: true, initial: null, validate: within(bounds) });
}

export function flag(initial: boolean = false): Flag {
  return new BooleanField({ required: true, initial });
}

export function text(initial: string = ""): Text {
  return new StringField({ required: true, blank: true, initial });
}

export function optionalText(): OptionalText {
  return new StringField({ required: true, nullable: true, initial: null });
}

export function richText(): RichText {
  return new foundry.data.fields.HTMLField({ required: true, blank: true });
}

/** One of `values`, each labelled by `PACKPACE.<labels>.<value>`, and a blank one by `none`. */
export function choice<Value extends string>(
  values: readonly Value[],
  initial: Value,
  labels: string,
): Choice<Value> {
  const choices = Object.fromEntries(values.map((value) => [value, `PACKPACE.${labels}.${value || "none"}`]));
  const blank = "" in choices;
  // The published types cannot infer the value from choices that are built at run time.
  return new StringField({ required: true, blank, initial, choices }) as unknown as Choice<Value>;
}

export type FieldOf<Value> = foundry.data.fields.DataField<{ required: true }, Value, Value, Value>;

/** Names the value of a field whose published type is looser than the rules' own, such as a list of records. */
export function holding<Value>(field: foundry.data.fields.DataField.Any): FieldOf<Value> {
  return field as FieldOf<Value>;
}

/** Fields that belong together, and that are null as a whole on an item without them. */
export function optionalGroup<Value extends object>(
  fields: Record<keyof Value, foundry.data.fields.DataField.Any>,
): FieldOf<Value | null> {
  const schema: foundry.data.fields.DataSchema = fields;
  return holding(
    new foundry.data.fields.SchemaField(schema, { required: true, nullable: true, initial: null }),
  );
}
