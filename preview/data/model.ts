import { deepClone, expandObject, isEmpty } from "../core/utils.ts";
import { violation } from "../core/violations.ts";
import { difference, patch } from "../store/changes.ts";
import type { Data } from "../store/protocol.ts";
import { type Schema, SchemaField } from "./containers.ts";
import { type DataField, DataModelValidationError, type Failure } from "./field.ts";
import { spellOperators } from "./operators.ts";

export interface ModelContext extends Data {
  parent?: DataModel | null;
  /** The data is clean and valid already, and becomes the model's source without being copied. */
  trusted?: boolean;
}

export interface UpdateOptions extends Data {
  dryRun?: boolean;
  diff?: boolean;
  recursive?: boolean;
}

const schemas = new WeakMap<object, SchemaField>();

export class DataModel {
  declare _source: Data;
  declare readonly parent: DataModel | null;

  constructor(data: Data = {}, context: ModelContext = {}) {
    const source = context.trusted ? data : this._initializeSource(data, context);
    Object.defineProperty(this, "_source", { value: source, writable: true });
    Object.defineProperty(this, "parent", { value: context.parent ?? null });
    this._configure(context);
    if (!context.trusted) this.validate();
    this._initialize(context);
  }

  static defineSchema(): Schema {
    throw new Error(`The ${this.name} subclass of DataModel must define its Document schema`);
  }

  static get schema(): SchemaField {
    let schema = schemas.get(this);
    if (!schema) schemas.set(this, (schema = new SchemaField(this.defineSchema())));
    return schema;
  }

  get schema(): SchemaField {
    return (this.constructor as typeof DataModel).schema;
  }

  static migrateData(source: Data): Data {
    this.schema.migrateSource(source, source);
    return source;
  }

  static migrateDataSafe(source: Data): Data {
    if (!(this.migrateData(source) as Data | undefined))
      violation("data", `${this.name}.migrateData returned nothing`);
    return source;
  }

  static cleanData(source: Data = {}): Data {
    return this.schema.clean(source) as Data;
  }

  static validateJoint(_source: Data): void {}

  protected _initializeSource(data: Data | DataModel, _context: ModelContext): Data {
    const cls = this.constructor as typeof DataModel;
    return cls.cleanData(
      cls.migrateDataSafe(data instanceof DataModel ? data.toObject() : expandObject(data)),
    );
  }

  protected _configure(_context: ModelContext): void {}

  protected _initialize(_context?: ModelContext): void {
    const { _source } = this;
    for (const [name, field] of this.schema.entries())
      (this as Data)[name] = field.initialize(_source[name], this);
  }

  reset(): void {
    this._initialize();
  }

  /** Throws if the data is invalid, or would be after some changes. */
  validate({ changes }: { changes?: Data } = {}): void {
    if (changes) return void this.updateSource(changes, { dryRun: true });
    this.refuse(this.schema.validate(this._source));
    (this.constructor as typeof DataModel).validateJoint(this._source);
  }

  protected refuse(failure: Failure): void {
    if (failure) throw new DataModelValidationError(`${this.constructor.name} validation errors: ${failure}`);
  }

  /** Cleans and checks changes, applies them unless it is a dry run, and returns what differs. */
  updateSource(given: Data = {}, options: UpdateOptions = {}): Data {
    const changes = spellOperators(expandObject(given));
    const next = { ...this._source };
    const diff: Data = {};
    for (const [key, value] of Object.entries(changes)) {
      const name = key.replace(/^(==|-=)/, "");
      const field = this.schema.get(name);
      if (!field || value === undefined || (name === "_id" && next._id)) continue;
      const change = { [options.recursive === false && key === name ? `==${name}` : key]: value };
      Object.assign(diff, this.changeField(name, field, change, next, options));
    }
    (this.constructor as typeof DataModel).validateJoint(next);
    if (!options.dryRun && !isEmpty(diff)) {
      this.commit(diff);
      this._initialize();
    }
    return diff;
  }

  /** Works on a copy of one field alone, so that the cost of a change does not grow with the document. */
  protected changeField(
    name: string,
    field: DataField,
    change: Data,
    next: Data,
    options: UpdateOptions,
  ): Data {
    const before = { [name]: this._source[name] };
    next[name] = field.clean(patch(deepClone(before), change)[name], { source: next });
    const failure = field.validate(next[name], { source: next });
    this.refuse(failure && `${name}: ${failure}`);
    return difference(before, { [name]: next[name] }, change, options.diff === false);
  }

  protected commit(diff: Data): void {
    patch(this._source, diff);
  }

  toObject(): Data {
    return deepClone(this._source);
  }

  toJSON(): Data {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData(): void {}
  prepareDerivedData(): void {}
  async _preCreate(_data: Data, _options: Data, _user: unknown): Promise<boolean | void> {}
  async _preUpdate(_changes: Data, _options: Data, _user: unknown): Promise<boolean | void> {}
}
