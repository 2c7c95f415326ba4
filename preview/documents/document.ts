import type { ApplicationV2 } from "../apps/application.ts";
import { saveDataToFile } from "../apps/dom.ts";
import type { OwnershipLevel } from "../core/constants.ts";
import { CONST, configOf, expose, game, host } from "../core/globals.ts";
import { deepClone, getProperty, mergeObject, randomID } from "../core/utils.ts";
import { reportError } from "../core/violations.ts";
import { ObjectField, type Schema, type Values } from "../data/containers.ts";
import type { DataField } from "../data/field.ts";
import { DataModel, type ModelContext, TypeDataModel, type UpdateOptions } from "../data/model.ts";
import { spellOperators } from "../data/operators.ts";
import { DocumentIdField, NumberField, StringField } from "../data/scalars.ts";
import { patchDocument } from "../store/changes.ts";
import { type Data, EMBEDDED, embeddedKey, type Source, type Write } from "../store/protocol.ts";
import type { Pack } from "./compendium.ts";
import { type EmbeddedCollection, EmbeddedCollectionField } from "./embedded.ts";
import { sheetClassOf } from "./sheet-registry.ts";
import type { User } from "./user.ts";
import { fromUuid } from "./uuid.ts";
import { modify, type Operation } from "./writing.ts";

const LEVELS = CONST.DOCUMENT_OWNERSHIP_LEVELS;

export const numberField = (initial: unknown, options?: Data): NumberField<number> =>
  new NumberField<number>({ required: true, nullable: false, initial, ...options });

/** The fields of a document that is listed in a directory. */
export const directoryFields = (): Schema => ({
  name: new StringField({ required: true, blank: false }),
  folder: new DocumentIdField(),
  sort: numberField(0, { integer: true }),
  ownership: new ObjectField({ initial: { default: LEVELS.NONE } }),
  _stats: new ObjectField(),
});

export function registerDocument(cls: typeof Document): void {
  const name = ["Token", "Region", "Wall"].includes(cls.documentName)
    ? `${cls.documentName}Document`
    : cls.documentName;
  configOf(cls.documentName).documentClass = cls;
  expose(name, cls);
  expose(`foundry.documents.${name}`, cls);
}

/** Documents are first prepared between `init` and `setup`. */
export const preparation = { hasBegun: false };

export class Document extends DataModel {
  static documentName = "";
  declare _source: Source;
  declare readonly parent: Document | null;
  declare _id: string;
  declare name: string;
  declare flags: Data;
  declare system: unknown;
  declare ownership?: Record<string, number>;
  declare readonly pack: string | null;
  declare readonly apps: Record<string, ApplicationV2>;
  declare private readonly state: { isInitializing: boolean; sheet?: ApplicationV2 };

  static get implementation(): typeof Document {
    return configOf(this.documentName).documentClass;
  }

  get documentName(): string {
    return (this.constructor as typeof Document).documentName;
  }
  get id(): string {
    return this._id;
  }
  get uuid(): string {
    const prefix = this.parent ? `${this.parent.uuid}.` : this.pack ? `Compendium.${this.pack}.` : "";
    return `${prefix}${this.documentName}.${this.id}`;
  }
  get compendium(): Pack | undefined {
    return game.packs.get(this.pack);
  }
  get collection(): unknown {
    if (this.parent && this.documentName !== "Actor")
      return this.parent.getEmbeddedCollection(this.documentName);
    return this.compendium ?? game.collections.get(this.documentName);
  }

  protected override _configure({ pack }: ModelContext): void {
    Object.defineProperty(this, "pack", { value: pack ?? this.parent?.pack ?? null });
    Object.defineProperty(this, "apps", { value: {} });
    Object.defineProperty(this, "state", { value: { isInitializing: false } });
  }

  protected override _initialize(context?: ModelContext): void {
    this.state.isInitializing = true;
    super._initialize(context);
    this.state.isInitializing = false;
    if (this._source.folder)
      Object.assign(this, {
        folder: (this.compendium?.folders ?? game.folders).get(this._source.folder as string) ?? null,
      });
    if (preparation.hasBegun && !this.parent?.state.isInitializing) this._safePrepareData();
  }

  _safePrepareData(): void {
    try {
      this.prepareData();
    } catch (error) {
      reportError(`Preparing ${this.uuid}`, error);
    }
  }
  prepareData(): void {
    this.typeData?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.typeData?.prepareDerivedData();
    this.prepareDerivedData();
  }
  prepareBaseData(): void {}
  prepareEmbeddedDocuments(): void {
    for (const key of Object.values(EMBEDDED[this.documentName] ?? {})) {
      for (const child of (getProperty(this, key) ?? []) as Document[]) child._safePrepareData();
    }
  }
  prepareDerivedData(): void {}

  private get typeData(): TypeDataModel | undefined {
    return this.system instanceof TypeDataModel ? this.system : undefined;
  }

  protected override changeField(
    name: string,
    field: DataField,
    change: Data,
    next: Data,
    options: UpdateOptions,
  ): Data {
    const entries = change[name];
    if (!(field instanceof EmbeddedCollectionField) || !Array.isArray(entries)) {
      return super.changeField(name, field, change, next, options);
    }
    const collection = this.getEmbeddedCollection(field.documentName);
    const changed = (entries as Source[]).map((entry) => {
      const present = collection.get(entry._id);
      if (present) return { ...present.updateSource(entry, { ...options, dryRun: true }), _id: entry._id };
      return new field.model({ ...entry, _id: entry._id ?? randomID() }, { parent: this }).toObject();
    });
    return { [name]: changed };
  }

  override updateSource(changes: Data = {}, options: UpdateOptions = {}): Data {
    const isReplaced = options.recursive === false || "==system" in spellOperators(changes);
    if (this.schema.get("system") && (changes.type ?? this._source.type) !== this._source.type && !isReplaced)
      throw new Error("A document's type may change only if its system is replaced.");
    return super.updateSource(changes, options);
  }

  protected override commit(diff: Data): void {
    patchDocument(this.documentName, this._source, diff);
  }

  clone(
    changes: Data = {},
    { keepId, save, addSource, ...context }: ModelContext = {},
  ): this | Promise<unknown> {
    const data = mergeObject(this.toObject(), keepId ? changes : { ...changes, _id: null }, {
      performDeletions: true,
    });
    if (addSource) mergeObject(data, { "_stats.duplicateSource": this.uuid });
    const cls = this.constructor as typeof Document;
    if (save) return cls.create(data, { parent: this.parent, pack: this.pack, keepId });
    return new cls(data, { parent: this.parent, pack: this.pack, ...context }) as this;
  }

  getUserLevel(user: User = game.user): number {
    if (this.pack) return LEVELS.OBSERVER;
    if (this.parent && this.documentName !== "Actor") return this.parent.getUserLevel(user);
    return this.ownership?.[user.id] ?? this.ownership?.default ?? LEVELS.NONE;
  }
  testUserPermission(user: User, permission: OwnershipLevel, { exact = false } = {}): boolean {
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    const needed = typeof permission === "string" ? LEVELS[permission] : permission;
    return exact ? level === needed : level >= needed;
  }
  canUserModify(user: User, action: Write["action"], _data: Data = {}): boolean {
    return user.isGM || ((action === "update" || !!this.parent) && this.testUserPermission(user, "OWNER"));
  }
  get permission(): number {
    return game.user.isGM ? LEVELS.OWNER : this.getUserLevel(game.user);
  }
  get isOwner(): boolean {
    return this.testUserPermission(game.user, "OWNER");
  }
  get limited(): boolean {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }
  get visible(): boolean {
    return this.testUserPermission(game.user, "LIMITED");
  }
  get hasPlayerOwner(): boolean {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  static async createDocuments(data: (Data | Document)[] = [], operation: Data = {}): Promise<Document[]> {
    return modify(this.implementation, { ...operation, action: "create", data });
  }
  static async updateDocuments(updates: Data[] = [], operation: Data = {}): Promise<Document[]> {
    return modify(this.implementation, { ...operation, action: "update", updates });
  }
  static async deleteDocuments(ids: string[] = [], operation: Data = {}): Promise<Document[]> {
    return modify(this.implementation, { ...operation, action: "delete", ids });
  }
  static async create(data: Data | Data[], operation: Data = {}): Promise<Document | Document[] | undefined> {
    const created = await this.implementation.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? created : created[0];
  }
  async update(changes: Data = {}, operation: Data = {}): Promise<Document | undefined> {
    const where = { ...operation, parent: this.parent, pack: this.pack };
    return (
      await (this.constructor as typeof Document).updateDocuments([{ ...changes, _id: this.id }], where)
    )[0];
  }
  async delete(operation: Data = {}): Promise<Document | undefined> {
    const where = { ...operation, parent: this.parent, pack: this.pack };
    return (await (this.constructor as typeof Document).deleteDocuments([this.id], where))[0];
  }

  getEmbeddedCollection(name: string): EmbeddedCollection {
    const isKey = Object.values(EMBEDDED[this.documentName] ?? {}).includes(name);
    return getProperty(this, isKey ? name : embeddedKey(this.documentName, name)) as EmbeddedCollection;
  }
  getEmbeddedDocument(name: string, id: string, options?: { strict?: boolean }): Document | undefined {
    return this.getEmbeddedCollection(name).get(id, options);
  }
  async createEmbeddedDocuments(name: string, data: Data[], operation: Data = {}): Promise<Document[]> {
    return configOf(name).documentClass.createDocuments(data, {
      ...operation,
      parent: this,
      pack: this.pack,
    });
  }
  async updateEmbeddedDocuments(name: string, updates: Data[], operation: Data = {}): Promise<Document[]> {
    return configOf(name).documentClass.updateDocuments(updates, {
      ...operation,
      parent: this,
      pack: this.pack,
    });
  }
  async deleteEmbeddedDocuments(name: string, ids: string[], operation: Data = {}): Promise<Document[]> {
    return configOf(name).documentClass.deleteDocuments(ids, { ...operation, parent: this, pack: this.pack });
  }

  getFlag(scope: string, key: string): unknown {
    return getProperty(this.flags[checkScope(scope)], key);
  }
  async setFlag(scope: string, key: string, value: unknown): Promise<Document | undefined> {
    return this.update({ [`flags.${checkScope(scope)}.${key}`]: deepClone(value) });
  }
  async unsetFlag(scope: string, key: string): Promise<Document | undefined> {
    return this.update({ [`flags.${checkScope(scope)}.${key}`.replace(/[^.]+$/, "-=$&")]: null });
  }

  static async _preCreateOperation(..._event: OperationEvent): Promise<boolean | void> {}
  static async _preUpdateOperation(..._event: OperationEvent): Promise<boolean | void> {}
  static async _preDeleteOperation(..._event: OperationEvent): Promise<boolean | void> {}
  static async _onCreateOperation(..._event: OperationEvent): Promise<void> {}
  static async _onUpdateOperation(..._event: OperationEvent): Promise<void> {}
  static async _onDeleteOperation(..._event: OperationEvent): Promise<void> {}

  async _preCreate(data: Data, options: Data, user: User): Promise<boolean | void> {
    return this.typeData?._preCreate(data, options, user);
  }
  async _preUpdate(changes: Data, options: Data, user: User): Promise<boolean | void> {
    return this.typeData?._preUpdate(changes, options, user);
  }
  async _preDelete(_options: Data, _user: User): Promise<boolean | void> {}
  _onCreate(_data: Data, options: Data, userId: string): void {
    if (options.renderSheet && userId === game.user.id && host.hasDom)
      void this.sheet?.render({ force: true });
  }
  _onUpdate(changed: Data, options: Data, _userId: string): void {
    if (options.render) this.render(false, { renderData: changed });
  }
  _onDelete(_options: Data, _userId: string): void {
    for (const app of Object.values(this.apps)) void app.close();
  }

  _onCreateDescendantDocuments(...[, , , , options]: DescendantEvent): void {
    if (options.render) this.render();
  }
  _onUpdateDescendantDocuments(...[, , , , options]: DescendantEvent): void {
    if (options.render) this.render();
  }
  _onDeleteDescendantDocuments(...[, , , , options]: DescendantEvent): void {
    if (options.render) this.render();
  }

  get sheet(): ApplicationV2 | null {
    const cls = sheetClassOf(this);
    return cls ? (this.state.sheet ??= new cls({ document: this })) : null;
  }
  render(force = false, context: Data = {}): void {
    for (const app of Object.values(this.apps)) {
      app.render({ force, ...context }).catch((error: unknown) => reportError("Rendering", error));
    }
  }

  toCompendium(_pack?: Pack | null, options: Data = {}): Data {
    const { keepId = false, clearFolder = false, clearOwnership = true, clearSource = true } = options;
    const { sort: _sort, active: _active, ...data } = this.toObject();
    if (!keepId) delete data._id;
    if (clearFolder) delete data.folder;
    if (clearOwnership) delete data.ownership;
    if (clearSource) data._stats = {};
    return data;
  }
  exportToJSON(options: Data = {}): void {
    const json = JSON.stringify(this.toCompendium(null, { clearSource: false, ...options }), null, 2);
    saveDataToFile(json, "application/json", `fvtt-${this.documentName}-${this.name}.json`);
  }
  /** The document keeps its id and its place in the sidebar, and takes all else from the file. */
  async importFromJSON(json: string): Promise<this> {
    const imported = new (this.constructor as typeof Document)(JSON.parse(json) as Data);
    const data = game.collections.get(this.documentName)?.fromCompendium(imported);
    await this.update(
      { ...data, folder: this._source.folder },
      { diff: false, recursive: false, noHook: true },
    );
    return this;
  }

  toDragData(): Data {
    return this.id
      ? { type: this.documentName, uuid: this.uuid }
      : { type: this.documentName, data: this.toObject() };
  }
  static async fromDropData({ uuid, data }: { uuid?: string; data?: Data }): Promise<Document> {
    const found = data ? new this.implementation(data) : await fromUuid(uuid);
    if (!found) throw new Error("Failed to resolve Document from provided DragData.");
    return found;
  }
}

type DocumentClass<Fields extends Schema> = Omit<typeof Document, "prototype"> &
  (new (data?: Data, context?: ModelContext) => Document & Values<Fields>);

/** The base of a kind of document, typed by its fields. They are made on first use, since some read the manifest. */
export function defineDocument<Fields extends Schema>(
  name: string,
  fields: () => Fields,
): DocumentClass<Fields> {
  return class extends Document {
    static override documentName = name;
    static override defineSchema(): Schema {
      return { _id: new DocumentIdField(), flags: new ObjectField(), ...fields() };
    }
  } as DocumentClass<Fields>;
}

type OperationEvent = [documents: Document[], operation: Operation, user: User];

export type DescendantEvent = [
  parent: Document,
  collection: string,
  documents: Document[],
  entries: unknown[],
  options: Data,
  userId: string,
];

function checkScope(scope: string): string {
  if (["core", "world", game.system.id].includes(scope)) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}
