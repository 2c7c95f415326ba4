import { deepClone, isPlain } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";
import { DataField, type Failure, type FieldContext, type FieldOptions } from "./field.ts";

export type Schema = Record<string, DataField>;

/** What a model holds for the fields of a schema. */
export type Values<Fields extends Schema> = {
  [Name in keyof Fields]: ReturnType<Fields[Name]["initialize"]>;
};

function adopt(parent: DataField, child: DataField, name: string): DataField {
  if (child.parent)
    throw new Error(`The "${name}" field already belongs to another parent and may not be reused.`);
  return Object.assign(child, { parent, name });
}

export class ObjectField<Value = Data> extends DataField<NoInfer<Value>> {
  static override defaults: FieldOptions = { ...super.defaults, required: true };
  protected override _blank(source: Data | undefined): unknown {
    return this._cleanType({}, { source });
  }
  protected override _cast(value: unknown): unknown {
    const plain = (value as { toObject?(): unknown }).toObject?.() ?? value;
    return isPlain(plain) ? plain : {};
  }
  override initialize(value: unknown, _model: unknown): NoInfer<Value> {
    return deepClone(value) as Value;
  }
}

export class SchemaField<Fields extends Schema = Schema> extends ObjectField<Values<Fields>> {
  declare readonly fields: Schema;
  declare private readonly list: [string, DataField][];

  constructor(fields: Fields, options?: FieldOptions) {
    super(options);
    this.fields = fields;
    this.list = Object.entries(fields).map(([name, field]) => [name, adopt(this, field, name)]);
  }

  keys(): string[] {
    return Object.keys(this.fields);
  }
  entries(): [string, DataField][] {
    return this.list;
  }
  get(name: string): DataField | undefined {
    return Object.hasOwn(this.fields, name) ? this.fields[name] : undefined;
  }
  getField(path: string): DataField | undefined {
    const [name = "", ...rest] = path.split(".");
    const field = this.get(name);
    if (rest.length === 0) return field;
    return field instanceof SchemaField ? field.getField(rest.join(".")) : undefined;
  }

  protected override _cleanType(source: Data, _context?: FieldContext): Data {
    const context = { source };
    for (const name of Object.keys(source)) if (!Object.hasOwn(this.fields, name)) delete source[name];
    for (const [name, field] of this.list) {
      const value = field.clean(source[name], context);
      if (value !== undefined || name in source) source[name] = value;
    }
    return source;
  }
  protected override _validateType(source: Data): Failure {
    const context = { source };
    for (const [name, field] of this.list) {
      const failure = field.validate(source[name], context);
      if (failure) return `${name}: ${failure}`;
    }
  }
  override initialize(value: unknown, model: unknown): Values<Fields> {
    if (!value) return value as Values<Fields>;
    const data: Data = {};
    for (const [name, field] of this.list) data[name] = field.initialize((value as Data)[name], model);
    return data as Values<Fields>;
  }
  override migrateSource(_source: Data, value: unknown): void {
    if (!isPlain(value)) return;
    for (const [name, field] of this.list) if (value[name]) field.migrateSource(value, value[name]);
  }
}

export class ArrayField<Element, Value = Element[]> extends DataField<NoInfer<Value>> {
  declare readonly element: DataField;
  declare min?: number;
  declare max?: number;

  static override defaults: FieldOptions = { ...super.defaults, required: true };
  constructor(element: DataField<Element>, options?: FieldOptions) {
    super(options);
    this.element = adopt(this, element, "element");
  }
  protected override _blank(): unknown[] {
    return [];
  }
  protected override _cast(value: unknown): unknown[] {
    if (Array.isArray(value) || value instanceof Set) return [...(value as Iterable<unknown>)];
    // A form names an array's entries by their indexes.
    return isPlain(value) ? Object.values(value) : [value];
  }
  protected override _cleanType(value: unknown[]): unknown[] {
    return value.map((each) => this.element.clean(each));
  }
  protected override _validateType(value: unknown[]): Failure {
    if (value.length < (this.min ?? 0) || value.length > (this.max ?? Infinity)) return "has a bad length";
    for (const [index, each] of value.entries()) {
      const failure = this.element.validate(each);
      if (failure) return `${index}: ${failure}`;
    }
  }
  override initialize(value: unknown, model: unknown): NoInfer<Value> {
    return (
      Array.isArray(value) ? value.map((each) => this.element.initialize(each, model)) : value
    ) as Value;
  }
}

export class SetField<Element> extends ArrayField<Element, Set<Element>> {
  override initialize(value: unknown, model: unknown): Set<Element> {
    return (value && new Set(super.initialize(value, model))) as Set<Element>;
  }
}
