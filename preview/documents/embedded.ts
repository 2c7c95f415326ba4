import { Collection } from "../core/collection.ts";
import { configOf, game } from "../core/globals.ts";
import { deepClone, isPlain, randomID } from "../core/utils.ts";
import { ObjectField } from "../data/containers.ts";
import { DataField, type Failure, type FieldContext } from "../data/field.ts";
import type { DataModel } from "../data/model.ts";
import { StringField } from "../data/scalars.ts";
import type { Data, Source } from "../store/protocol.ts";
import type { Document } from "./document.ts";

export class EmbeddedCollection<D extends Document = Document> extends Collection<D> {
  constructor(
    readonly documentName: string,
    readonly model: Document,
  ) {
    super();
  }

  /** Matches the documents to their sources, keeping those that exist. Not part of Foundry's API. */
  sync(sources: Source[], { reset }: { reset: boolean }): this {
    const known = new Map(this.byKey);
    const { documentClass } = configOf(this.documentName);
    this.byKey.clear();
    for (const source of sources) {
      const kept = known.get(source._id);
      this.set(source._id, kept ?? (new documentClass(source, { parent: this.model, trusted: true }) as D));
      if (!kept || !reset) continue;
      kept._source = source;
      kept.reset();
    }
    return this;
  }

  toObject(): Data[] {
    return this.map((each) => each.toObject());
  }
}

export class EmbeddedCollectionField<D extends Document> extends DataField<EmbeddedCollection<D>> {
  constructor(readonly documentName: string) {
    super({ required: true, initial: [] });
  }
  get model(): typeof Document {
    return configOf(this.documentName).documentClass;
  }
  protected override _cleanType(entries: (Data | Document)[]): Data[] {
    return [...entries].map((entry) => {
      const source = this.model.cleanData(
        this.model.migrateDataSafe(isPlain(entry) ? entry : entry.toObject()),
      );
      source._id ??= randomID();
      return source;
    });
  }
  protected override _validateType(sources: Source[]): Failure {
    for (const source of sources) {
      const failure = this.model.schema.validate(source);
      if (failure) return `${source._id}: ${failure}`;
    }
  }
  override initialize(sources: Source[], model: Document): EmbeddedCollection<D> {
    const present = (model as unknown as Data)[this.name ?? ""] as EmbeddedCollection<D> | undefined;
    return (present ?? new EmbeddedCollection<D>(this.documentName, model)).sync(sources, { reset: true });
  }
}

/** A document's `system`, held by the model that is registered for its type. */
export class TypeDataField extends ObjectField<unknown> {
  constructor(readonly documentName: string) {
    super();
  }
  getModelForType(type: unknown): typeof DataModel | undefined {
    return configOf(this.documentName).dataModels[type as string];
  }
  protected override _cleanType(value: Data, { source }: FieldContext): Data {
    return this.getModelForType(source?.type)?.cleanData(value) ?? value;
  }
  protected override _validateType(value: Data, { source }: FieldContext): Failure {
    const model = this.getModelForType(source?.type);
    const failure = model?.schema.validate(value);
    if (!failure) model?.validateJoint(value);
    return failure;
  }
  override initialize(value: Data, parent: Document): unknown {
    const model = this.getModelForType(parent._source.type);
    return model ? new model(value, { parent, trusted: true }) : deepClone(value);
  }
  override migrateSource(source: Data, value: unknown): void {
    if (isPlain(value)) this.getModelForType(source.type)?.migrateDataSafe(value);
  }
}

/** A document's subtype, which the manifest must declare unless it is core's, and the data of that type. */
export function typeFields(
  documentName: string,
  coreTypes: string[] = [],
): { type: StringField; system: TypeDataField } {
  const choices = (): string[] => [
    ...coreTypes,
    ...Object.keys(game.system.documentTypes[documentName] ?? {}),
  ];
  return {
    type: new StringField({ required: true, choices, initial: coreTypes[0] }),
    system: new TypeDataField(documentName),
  };
}
