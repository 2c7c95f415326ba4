import { host } from "../core/globals.ts";
import { DataField, type Failure, type FieldContext, type FieldOptions } from "./field.ts";

export class BooleanField extends DataField<boolean> {
  static override defaults: FieldOptions = { ...super.defaults, required: true, initial: false };
  protected override _cast(value: unknown): boolean {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
}

export class NumberField<Value = number | null> extends DataField<NoInfer<Value>> {
  declare min: number | undefined;
  declare max: number | undefined;
  declare step: number | undefined;
  declare integer: boolean;
  declare positive: boolean;

  static override defaults: FieldOptions = {
    ...super.defaults,
    nullable: true,
    integer: false,
    positive: false,
  };
  protected override _cast(value: unknown): number | null {
    return value === "" && this.nullable ? null : Number(value);
  }
  protected override _cleanType(value: number): number {
    let number = this.integer ? Math.round(value) : value;
    if (this.step) number = Number((Math.round(number / this.step) * this.step).toFixed(8));
    if (host.switches.numbersRefuseRange) return number;
    return Math.min(Math.max(number, this.min ?? -Infinity), this.max ?? Infinity);
  }
  protected override _validateType(value: unknown): Failure {
    if (typeof value !== "number" || !Number.isFinite(value)) return "must be a finite number";
    if (this.positive && value <= 0) return "must be a positive number";
    if (this.integer && !Number.isInteger(value)) return "must be an integer";
    if (value < (this.min ?? value)) return `must be at least ${this.min}`;
    if (value > (this.max ?? value)) return `must be at most ${this.max}`;
    return this._checkChoice(value);
  }
}

export class StringField<Value = string> extends DataField<NoInfer<Value>> {
  declare blank: boolean;
  declare trim: boolean;

  static override defaults: FieldOptions = { ...super.defaults, blank: true, trim: true };
  constructor(options: FieldOptions = {}) {
    super(options.choices ? { blank: false, nullable: false, ...options } : options);
  }
  protected override _blank(): string | undefined {
    return this.blank ? "" : undefined;
  }
  override clean(value: unknown, context?: FieldContext): unknown {
    const text = typeof value === "string" && this.trim ? value.trim() : value;
    return super.clean(text === "" && !this.blank && this.nullable ? null : text, context);
  }
  protected override _cast(value: unknown): string {
    return String(value);
  }
  protected override _validateType(value: unknown): Failure | true {
    if (typeof value !== "string") return "must be a string";
    if (value !== "") return this._checkChoice(value);
    return this.blank || "may not be a blank string";
  }
}

export class HTMLField extends StringField {
  static override defaults: FieldOptions = { ...super.defaults, required: true };
}

/** A string that is null when absent, and otherwise has a set form. */
abstract class PatternField<Value = string | null> extends StringField<Value> {
  static override defaults: FieldOptions = { ...super.defaults, nullable: true, blank: false, initial: null };
  protected abstract readonly pattern: RegExp;
  protected abstract readonly failure: string;

  protected override _validateType(value: unknown): Failure | true {
    return super._validateType(value) ?? (this.pattern.test(value as string) ? undefined : this.failure);
  }
}

export class FilePathField extends PatternField {
  protected pattern = /^data:image|\.(a?png|avif|bmp|gif|jpe?g|svg|tiff|webp|webm|mp4|ogg|mp3)(\?.*)?$/i;
  protected failure = "does not have a valid file extension";
}

export class ColorField extends PatternField {
  protected pattern = /^#[\da-f]{6}$/i;
  protected failure = "must be a hexadecimal color";
}

export class DocumentUUIDField extends PatternField {
  static override defaults: FieldOptions = { ...super.defaults, required: true };
  protected pattern = /^([\w-]+\.)+[a-z\d]{16}$/i;
  protected failure = "must be a document's UUID";
}

/** `Value` is a document, where preparation puts that in the place of its id. */
export class DocumentIdField<Value = string> extends PatternField<NoInfer<Value> | null> {
  static override defaults: FieldOptions = { ...super.defaults, required: true };
  protected pattern = /^[a-z\d]{16}$/i;
  protected failure = "must be a valid 16-character alphanumeric ID";

  protected override _cast(value: unknown): string {
    return (value as { _id?: string })._id ?? String(value);
  }
}
