import type { Collection } from "../core/collection.ts";
import { configOf, game, host, ui } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { requestSources, requestWrites } from "../core/socket.ts";
import { expandObject, isEmpty, isPlain, randomID } from "../core/utils.ts";
import { violation } from "../core/violations.ts";
import { DataModelValidationError } from "../data/field.ts";
import { spellOperators, withOperators } from "../data/operators.ts";
import type { Data, Source, Write } from "../store/protocol.ts";
import type { Document } from "./document.ts";
import { pathTo } from "./uuid.ts";

export interface Operation extends Data {
  action: Write["action"];
  parent: Document | null;
  pack?: string | null;
  data?: Data[];
  updates?: Source[];
  ids?: string[];
}

/** The documents of one kind under a parent. An unlinked token holds exactly one actor. */
export function siblingsIn(
  parent: Document | null,
  name: string,
  packId?: string | null,
): Pick<Collection<Document>, "get" | "keys"> {
  const pack = parent ? undefined : game.packs.get(packId);
  if (pack)
    return name === "Folder" ? pack.folders : { get: (id) => pack.load(id), keys: () => pack.index.keys() };
  if (!parent) return game.collections.get(name, { strict: true }) as Collection<Document>;
  if (name !== "Actor") return parent.getEmbeddedCollection(name);
  return {
    get: (id) => parent.getEmbeddedDocument(name, id ?? ""),
    keys: () => new Map<string, never>().keys(),
  };
}

function begin(action: Write["action"], given: Data): Operation {
  const pack = (given.pack ?? (given.parent as Document | null)?.pack ?? null) as string | null;
  if (pack && game.packs.get(pack)?.locked !== false)
    throw new Error(`You may not modify the Compendium ${pack}, which is locked.`);
  return { render: true, parent: null, modifiedTime: Date.now(), ...given, pack, action };
}

function existing(cls: typeof Document, { parent, pack }: Operation, id: unknown): Document {
  const found = siblingsIn(parent, cls.documentName, pack).get(id as string);
  if (!found) throw new Error(`${cls.documentName} "${String(id)}" does not exist!`);
  return found;
}

function unlessInvalid<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof DataModelValidationError)) throw error;
    violation("data", error.message);
    if (host.switches.invalidWriteThrows) throw error;
    ui.notifications.error(error.message);
    return undefined;
  }
}

const hookAllows = (hook: string, operation: Operation, ...args: unknown[]): boolean =>
  operation.noHook === true || Hooks.call(hook, ...args, operation, game.user.id);

export const VERBS = { create: "Create", update: "Update", delete: "Delete" } as const;

/** Lets the class change or refuse the whole operation, and then reads its entries. Null if nothing is left of it. */
async function writeOf(
  cls: typeof Document,
  operation: Operation,
  documents: Document[],
  entriesOf: () => Source[],
): Promise<Write | null> {
  const method = `_pre${VERBS[operation.action]}Operation` as const;
  if (documents.length === 0 || (await cls[method](documents, operation, game.user)) === false) return null;
  const { action, parent, data: _data, updates: _updates, ids: _ids, ...options } = operation;
  const entries = entriesOf();
  if (entries.length === 0) return null;
  const written = action === "create" ? documents : entries.map(({ _id }) => existing(cls, operation, _id));
  const forbidden = written.find((document, at) => !document.canUserModify(game.user, action, entries[at]));
  if (forbidden) {
    const message = `User ${game.user.name} lacks permission to ${action} ${forbidden.uuid}`;
    violation("permission", message);
    ui.notifications.error(message);
    throw new Error(message);
  }
  const path = pathTo(parent, operation.pack);
  return { action, documentName: cls.documentName, path, entries, options, userId: game.user.id };
}

async function prepareCreation(
  cls: typeof Document,
  { data: given = [], ...options }: Operation,
): Promise<Write | null> {
  const operation = begin("create", options);
  const documents: Document[] = [];
  for (const entry of given as (Data | Document)[]) {
    const data = isPlain(entry) ? expandObject(entry) : entry.toObject();
    if (!operation.keepId) delete data._id;
    const document = unlessInvalid(() => new cls(data, { parent: operation.parent, pack: operation.pack }));
    if (!document || (await document._preCreate(data, operation, game.user)) === false) continue;
    if (hookAllows(`preCreate${cls.documentName}`, operation, document, data)) documents.push(document);
  }
  operation.data = documents.map((document) => document._source);
  const stored = (document: Document): Source => {
    const source = { ...document._source, _id: document._source._id ?? randomID() } as Source;
    if (isPlain(source.ownership)) source.ownership = { ...source.ownership, [game.user.id]: 3 };
    return source;
  };
  return writeOf(cls, operation, documents, () => documents.map(stored));
}

async function prepareUpdate(
  cls: typeof Document,
  { updates: given = [], ...options }: Operation,
): Promise<Write | null> {
  const operation = begin("update", { diff: true, recursive: true, ...options });
  const documents: Document[] = [];
  const updates: Source[] = [];
  for (const entry of given) {
    const document = existing(cls, operation, entry._id);
    // A type's migration sees partial data too.
    const changes = cls.migrateDataSafe({ type: document._source.type, ...expandObject(entry) });
    if (!("type" in entry)) delete changes.type;
    if ((await document._preUpdate(changes, operation, game.user)) === false) continue;
    if (!hookAllows(`preUpdate${cls.documentName}`, operation, document, changes)) continue;
    const diff = unlessInvalid(() => document.updateSource(changes, { ...operation, dryRun: true }));
    if (!diff || (isEmpty(diff) && operation.diff)) continue;
    documents.push(document);
    updates.push({ ...withOperators(diff), _id: document.id });
  }
  operation.updates = updates;
  return writeOf(cls, operation, documents, () => operation.updates?.map(spellOperators) as Source[]);
}

async function prepareDeletion(
  cls: typeof Document,
  { ids: given = [], ...options }: Operation,
): Promise<Write | null> {
  const operation = begin("delete", options);
  const documents: Document[] = [];
  for (const id of operation.deleteAll
    ? [...siblingsIn(operation.parent, cls.documentName, operation.pack).keys()]
    : given) {
    const document = existing(cls, operation, id);
    if ((await document._preDelete(operation, game.user)) === false) continue;
    if (hookAllows(`preDelete${cls.documentName}`, operation, document)) documents.push(document);
  }
  operation.ids = documents.map(({ id }) => id);
  return writeOf(cls, operation, documents, () => [...new Set(operation.ids)].map((_id) => ({ _id })));
}

const STEPS = { create: prepareCreation, update: prepareUpdate, delete: prepareDeletion };

export async function modify(cls: typeof Document, operation: Data): Promise<Document[]> {
  const write = await STEPS[(operation as Operation).action](cls, operation as Operation);
  return write ? ((await requestWrites("write", [write])).flat() as Document[]) : [];
}

const usedOperations = new WeakSet<Operation>();

/**
 * `foundry.documents.modifyBatch`. An exception cancels it, but a veto or an empty difference drops only its own entry.
 * It passes by any override of `createDocuments` and its like.
 */
export async function modifyBatch(operations: Operation[]): Promise<Document[][]> {
  const writes: Write[] = [];
  for (const operation of operations) {
    if (usedOperations.has(operation))
      violation("api", "Foundry changes an operation, so it cannot be used twice");
    usedOperations.add(operation);
    const { documentName, ...given } = operation;
    const write = await STEPS[operation.action](configOf(documentName as string).documentClass, given);
    if (write) writes.push(write);
  }
  return writes.length > 0 ? ((await requestWrites("batch", writes)) as Document[][]) : [];
}

/** `CONFIG.DatabaseBackend.get`, for the world's own documents. They are copies, and join no collection. */
export async function getDocuments(
  cls: typeof Document,
  { query }: { query: { _id?: string } },
): Promise<Document[]> {
  return (await requestSources(cls.documentName, query._id)).map((source) => new cls(source));
}
