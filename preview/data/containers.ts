import { deepClone, isPlain } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";
import { DataField, Failure, type FieldContext, type FieldOptions } from "./field.ts";

export type Schema = Record<string, DataField>;

function adopt(parent: DataField, child: DataField, name: string): DataField {
  if (child.parent)
    throw new Error(`The "${name}" field already belongs to another parent and may not be reused.`);
  return Object.assign(child, { parent, name });
}

export class ObjectField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, required: true };
  }
  protected override _blank(source: Data | undefined): unknown {
    return this._cleanType({}, { source });
  }
  protected override _cast(value: unknown): unknown {
    const plain = (value as { toObject?(): unknown }).toObject?.() ?? value;
    return isPlain(plain) ? plain : {};
  }
  override initialize(value: unknown, _model: unknown): unknown {
    return deepClone(value);
  }
  override toObject(value: unknown): unknown {
    return deepClone(value);
  }
}

export class SchemaField extends ObjectField {
  declare readonly fields: Schema;
  declare private readonly list: [string, DataField][];

  constructor(fields: Schema, options?: FieldOptions) {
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
  has(name: string): boolean {
    return Object.hasOwn(this.fields, name);
  }
  get(name: string): DataField | undefined {
    return this.has(name) ? this.fields[name] : undefined;
  }
  *[Symbol.iterator](): Generator<DataField> {
    yield* Object.values(this.fields);
  }
  getField(path: string | string[]): DataField | undefined {
    const [name = "", ...rest] = Array.isArray(path) ? path : path.split(".");
    const field = this.get(name);
    if (rest.length === 0) return field;
    return field instanceof SchemaField ? field.getField(rest) : undefined;
  }

  protected override _cleanType(source: Data, _context?: FieldContext): Data {
    const context = { source };
    for (const name of Object.keys(source)) if (!this.has(name)) delete source[name];
    for (const [name, field] of this.list) {
      const value = field.clean(source[name], context);
      if (value !== undefined || name in source) source[name] = value;
    }
    return source;
  }
  protected override _validateType(source: Data): Failure | undefined {
    const context = { source };
    for (const [name, field] of this.list) {
      const failure = field.validate(source[name], context);
      if (failure) return failure.within(name);
    }
    return undefined;
  }
  override initialize(value: unknown, model: unknown): unknown {
    if (!value) return value;
    const data: Data = {};
    for (const [name, field] of this.list) data[name] = field.initialize((value as Data)[name], model);
    return data;
  }
  override toObject(value: unknown): unknown {
    if (!value) return value;
    return Object.fromEntries(
      this.list.map(([name, field]) => [name, field.toObject((value as Data)[name])]),
    );
  }
  override migrateSource(_source: Data, value: unknown): void {
    if (!isPlain(value)) return;
    for (const [name, field] of this.list) if (value[name]) field.migrateSource(value, value[name]);
  }
}

export class ArrayField extends DataField {
  declare readonly element: DataField;
  declare min?: number;
  declare max?: number;

  static override get _defaults(): Data {
    return { ...super._defaults, required: true };
  }
  constructor(element: DataField, options?: FieldOptions) {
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
  protected override _validateType(value: unknown[]): Failure | undefined {
    if (value.length < (this.min ?? 0) || value.length > (this.max ?? Infinity))
      return new Failure("has a bad length");
    for (const [index, each] of value.entries()) {
      const failure = this.element.validate(each);
      if (failure) return failure.within(index);
    }
    return undefined;
  }
  override initialize(value: unknown, model: unknown): unknown {
    return Array.isArray(value) ? value.map((each) => this.element.initialize(each, model)) : value;
  }
  override toObject(value: unknown): unknown {
    return value && [...(value as Iterable<unknown>)].map((each) => this.element.toObject(each));
  }
}

export class SetField extends ArrayField {
  override initialize(value: unknown, model: unknown): unknown {
    return value && new Set(super.initialize(value, model) as unknown[]);
  }
}
