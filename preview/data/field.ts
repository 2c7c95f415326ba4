import { deepClone } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";

export class DataModelValidationError extends Error {}

/** Why a value is invalid, or undefined if it is not. Foundry has an object for this. */
export type Failure = string | undefined;

export type Choices = unknown[] | Data;

export interface FieldOptions extends Data {
  initial?: unknown;
  choices?: Choices | (() => Choices);
  validate?: (value: never, options: Data) => unknown;
}

/** `source` is the data that holds the field. A type's data reads the document's type from it. */
export interface FieldContext {
  source?: Data;
}

/** `Value` is what a model holds for the field. */
export class DataField<Value = unknown> {
  static defaults: FieldOptions = { required: false, nullable: false };
  declare required: boolean;
  declare nullable: boolean;
  declare initial: unknown;
  declare choices: FieldOptions["choices"];
  declare name: string | undefined;
  declare parent: DataField | undefined;
  declare readonly options: FieldOptions;

  constructor(options: FieldOptions = {}) {
    const { validate: _, ...settings } = options;
    Object.assign(this, new.target.defaults, settings, { options });
  }

  getInitialValue(source: Data | undefined): unknown {
    if (typeof this.initial === "function") return this.initial(source) as unknown;
    if (this.initial !== undefined) return deepClone(this.initial);
    if (!this.required) return undefined;
    return this.nullable ? null : this._blank(source);
  }

  /** The value of a required field that has no initial one and cannot be null. */
  protected _blank(_source: Data | undefined): unknown {
    return undefined;
  }

  clean(value: unknown, context: FieldContext = {}): unknown {
    if (value === null && this.nullable) return null;
    if (value == null) return this.getInitialValue(context.source);
    const cast = this._cast(value);
    return cast === null ? cast : this._cleanType(cast, context);
  }

  protected _cast(value: unknown): unknown {
    return value;
  }

  protected _cleanType(value: unknown, _context: FieldContext): unknown {
    return value;
  }

  validate(value: unknown, context: FieldContext = {}): Failure {
    if (value === null) return this.nullable ? undefined : "may not be null";
    if (value === undefined) return this.required ? "may not be undefined" : undefined;
    try {
      const verdict = this._validateType(value, context);
      if (verdict !== undefined) return verdict === true ? undefined : verdict;
      if (this.options.validate?.(value as never, { ...context }) === false) return "is not a valid value";
    } catch (error) {
      return (error as Error).message;
    }
  }

  /** `true` accepts the value without asking the `validate` option. */
  protected _validateType(_value: unknown, _context: FieldContext): Failure | true {
    return undefined;
  }

  protected _checkChoice(value: string | number): Failure {
    const choices = typeof this.choices === "function" ? this.choices() : this.choices;
    if (choices && !(Array.isArray(choices) ? choices.includes(value) : Object.hasOwn(choices, value)))
      return `${value} is not a valid choice`;
  }

  /** Turns a stored value into the one that the model holds. */
  initialize(value: unknown, _model: unknown): Value {
    return value as Value;
  }

  /** Runs the `migrateData` of the models inside a value. */
  migrateSource(_source: Data, _value: unknown): void {}
}
