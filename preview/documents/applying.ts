import { configOf, game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { deepClone } from "../core/utils.ts";
import { reportError } from "../core/violations.ts";
import { withOperators } from "../data/operators.ts";
import { listIn, patchDocument, recordInDelta } from "../store/changes.ts";
import { embeddedKey, type Source, type Write } from "../store/protocol.ts";
import { Actor } from "./actor.ts";
import { applyToPacks, type Pack } from "./compendium.ts";
import type { Document } from "./document.ts";
import { keepOldItems, restoreItems } from "./stale-items.ts";
import { follow } from "./uuid.ts";
import { type Operation, siblingsIn, VERBS } from "./writing.ts";

const ancestry = (document: Document | null): Document[] =>
  document ? [document, ...ancestry(document.parent)] : [];

/** Changes this client's copy of the data, prepares what it touches once, and returns the documents written. */
function change(write: Write, parent: Document | null, pack?: Pack): Document[] {
  const { action, documentName, entries } = write;
  const siblings = siblingsIn(parent, documentName, pack?.collection);
  const found = (): Document[] => entries.flatMap(({ _id }) => siblings.get(_id) ?? []);
  const before = found();
  for (const { _source } of before) restoreItems(_source);
  if (action === "update") {
    for (const entry of entries) patchDocument(documentName, siblings.get(entry._id)?._source ?? {}, entry);
  } else if (parent) {
    const key = embeddedKey(parent.documentName, documentName);
    const [list, ids] = [listIn(parent._source, key), new Set(entries.map(({ _id }) => _id))];
    parent._source[key] =
      action === "create" ? [...list, ...deepClone(entries)] : list.filter(({ _id }) => !ids.has(_id));
  } else if (!pack) {
    const collection = game.collections.get(documentName);
    for (const entry of entries) {
      if (action === "create") collection?.load(entry);
      else collection?.delete(entry._id);
    }
  }
  pack?.record(write);

  // A scene's other placeables are left alone. Anything else is prepared anew, with all it holds.
  const top = ancestry(parent).findLast((each) => !["Scene", "Token"].includes(each.documentName));
  if (top) top.reset();
  else if (action === "update") for (const document of before) document.reset();
  else if (parent) {
    const sources = listIn(parent._source, embeddedKey(parent.documentName, documentName));
    parent.getEmbeddedCollection(documentName).sync(sources, { reset: false });
  }
  return action === "create" ? found() : before;
}

/** Applies a write that the store has accepted, from this client or another, and tells all who listen. */
export async function applyWrite(write: Write): Promise<Document[]> {
  const { action, documentName, userId } = write;
  const entries = action === "update" ? write.entries.map(withOperators) : write.entries;
  const verb = VERBS[action];
  if (documentName === "Compendium") return applyToPacks(write);
  const [[topName, packId] = [], ...inPack] = write.path;
  const pack = topName === "Compendium" ? game.packs.get(packId) : undefined;
  const root = pack?.load(inPack[0]?.[1]);
  const parent = pack ? (root ? follow(inPack, root) : null) : follow(write.path);
  const ids = entries.map(({ _id }) => _id);
  const [key, payload] =
    action === "delete" ? ["ids", ids] : [action === "create" ? "data" : "updates", entries];
  const operation: Operation = { ...write.options, action, parent, [key]: payload };
  const ancestors = documentName === "Actor" ? [] : ancestry(parent);
  const collection = parent && ancestors.length > 0 ? embeddedKey(parent.documentName, documentName) : "";

  for (const { _source } of ancestors) restoreItems(_source);
  const putBackOldItems = parent && documentName === "Item" ? keepOldItems(parent._source, write) : null;
  const documents = change(write, parent, pack);
  for (const actor of new Set(documents.flatMap(ancestry).filter((each) => each instanceof Actor))) {
    if (actor.token) recordInDelta(actor.token._source, actor._source, write);
    else if (!pack) for (const token of actor.getDependentTokens()) token.refreshActor(operation);
  }

  putBackOldItems?.();

  documents.forEach((document, index) => {
    const entry = entries[index] as Source;
    try {
      if (action === "delete") document._onDelete(operation, userId);
      else document[action === "create" ? "_onCreate" : "_onUpdate"](entry, operation, userId);
    } catch (error) {
      reportError(`${documentName}#_on${verb}`, error);
    }
    Hooks.callAll(
      `${action}${documentName}`,
      document,
      ...(action === "update" ? [entry] : []),
      operation,
      userId,
    );
  });
  const user = game.users.get(userId) ?? game.user;
  await configOf(documentName).documentClass[`_on${verb}Operation`](documents, operation, user);
  for (const each of ancestors) {
    each[`_on${verb}DescendantDocuments`](parent ?? each, collection, documents, payload, operation, userId);
  }
  return documents;
}
