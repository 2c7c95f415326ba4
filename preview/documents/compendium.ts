import { Collection } from "../core/collection.ts";
import { configOf, game, type Manifest, type PackData } from "../core/globals.ts";
import { requestWrites } from "../core/socket.ts";
import { deepClone, getProperty } from "../core/utils.ts";
import { indexById, listIn } from "../store/changes.ts";
import { type Data, embeddedKey, type Source, type Write } from "../store/protocol.ts";
import type { Document } from "./document.ts";

type PackEntry = Manifest["packs"][number];

/** A world's own compendium, as the store keeps it. */
export type StoredPack = Source & PackEntry & { locked: boolean };

/** Foundry imports a whole pack in requests of this many documents. */
const CHUNK = 100;

const INDEXED = ["_id", "name", "img", "type", "sort", "folder"];

async function writePack(action: Write["action"], entry: Source): Promise<void> {
  if (!game.user.isGM) throw new Error("Only a Gamemaster may manage compendia.");
  await requestWrites("write", [
    {
      action,
      documentName: "Compendium",
      path: [],
      entries: [entry],
      options: {},
      userId: game.user.id,
    },
  ]);
}

export function loadWorldPack(stored: StoredPack): void {
  const documents = listIn(stored, embeddedKey("Compendium", stored.type));
  const { name, label, type } = stored;
  const pack = new Pack({ name, label, type }, { documents, folders: listIn(stored, "folders") }, "world");
  pack.locked = stored.locked;
  game.packs.set(pack.collection, pack);
}

/** Applies the creation or configuration of a world's compendium. */
export function applyToPacks({ action, entries }: Write): [] {
  for (const entry of entries as StoredPack[]) {
    if (action === "create") loadWorldPack(entry);
    else Object.assign(game.packs.get(entry._id) ?? {}, { locked: entry.locked });
  }
  return [];
}

/** A compendium. The system's are locked for good, and a world's own can be written to. */
export class Pack extends Collection<Document> {
  locked = true;
  readonly collection: string;
  readonly documentName: string;
  readonly metadata: Data;
  readonly index = new Collection<Source>();
  readonly folders: Collection<Document>;
  readonly title: string;
  readonly #data: PackData;
  readonly #ownership: Record<string, string> | undefined;

  constructor(entry: PackEntry, data: PackData, packageType: "system" | "world" = "system") {
    super();
    const packageName = packageType === "world" ? "world" : game.system.id;
    this.collection = `${packageName}.${entry.name}`;
    this.documentName = entry.type;
    this.title = packageType === "system" ? game.i18n.localize(entry.label) : entry.label;
    this.metadata = { ...entry, id: this.collection, packageName, packageType };
    const Folder = configOf("Folder").documentClass;
    this.folders = new Collection(
      data.folders.map((folder) => [folder._id, new Folder(folder, { pack: this.collection })]),
    );
    this.#data = data;
    this.#ownership = entry.ownership;
    this.#updateIndex();
  }

  static async createCompendium({ label, type }: PackEntry): Promise<Pack | undefined> {
    const name = label.toLowerCase().replace(/\W+/g, "-");
    const _id = `world.${name}`;
    if (game.packs.has(_id)) throw new Error(`The Compendium ${_id} already exists.`);
    await writePack("create", { _id, name, label, type, locked: false });
    return game.packs.get(_id);
  }

  async configure({ locked = this.locked }: { locked?: boolean } = {}): Promise<void> {
    await writePack("update", { _id: this.collection, locked });
  }

  async importDocument(document: Document, options: Data = {}): Promise<unknown> {
    const data = document.toCompendium(this, options);
    return this.documentClass.create(data, { pack: this.collection, keepId: options.keepId });
  }

  async importAll({ folderId, folderName, ...options }: Data = {}): Promise<Document[]> {
    const world = game.collections.get(this.documentName, { strict: true });
    const documents = await this.getDocuments();
    const made = { name: folderName || this.title, type: this.documentName };
    const folder = folderId ?? ((await configOf("Folder").documentClass.create(made)) as Document).id;
    const data: Data[] = [];
    // Whether Foundry converts them all in one synchronous pass is not known, so this does not.
    for (const document of documents)
      data.push(await Promise.resolve({ ...world?.fromCompendium(document, options), folder }));
    const created: Document[] = [];
    for (let at = 0; at < data.length; at += CHUNK)
      created.push(...(await this.documentClass.createDocuments(data.slice(at, at + CHUNK), options)));
    return created;
  }

  /** Keeps the stored data and the index in step with a write. Not part of Foundry's API. */
  record({ action, documentName, entries, path }: Write): void {
    const rootId = path[1]?.[1];
    if (!rootId && documentName === "Folder") {
      const Folder = configOf("Folder").documentClass;
      for (const entry of entries) {
        if (action === "delete") this.folders.delete(entry._id);
        if (action === "create") this.folders.set(entry._id, new Folder(entry, { pack: this.collection }));
      }
      return;
    }
    const sources = indexById(this.#data.documents);
    for (const entry of rootId ? [{ _id: rootId }] : entries) {
      const kept = rootId || action === "update" ? this.get(entry._id)?._source : undefined;
      if (!kept) for (const list of [this, this.index]) list.delete(entry._id);
      if (kept || action === "create") sources.set(entry._id, deepClone(kept ?? entry));
      else sources.delete(entry._id);
    }
    this.#data.documents = [...sources.values()];
    this.#updateIndex();
  }

  get documentClass(): typeof Document {
    return configOf(this.documentName).documentClass;
  }
  get visible(): boolean {
    return (
      game.user.isGM ||
      ["OBSERVER", "OWNER"].includes(this.#ownership ? (this.#ownership.PLAYER ?? "") : "OBSERVER")
    );
  }

  async getIndex(): Promise<Collection<Source>> {
    return this.index;
  }

  async getDocument(id: string): Promise<Document | undefined> {
    return this.load(id);
  }

  /** Not part of Foundry's API, where a document has to be fetched. */
  load(id?: string | null): Document | undefined {
    const source = this.#data.documents.find(({ _id }) => _id === id);
    if (source && !this.has(source._id))
      this.set(source._id, new this.documentClass(source, { pack: this.collection }));
    return this.get(id);
  }

  /** A query names values to match. */
  async getDocuments(query: Data = {}): Promise<Document[]> {
    const matches = (source: Source): boolean =>
      Object.entries(query).every(([path, wanted]) => getProperty(source, path) === wanted);
    return this.#data.documents.filter(matches).flatMap(({ _id }) => this.load(_id) ?? []);
  }

  #updateIndex(): void {
    for (const source of this.#data.documents) {
      const uuid = `Compendium.${this.collection}.${this.documentName}.${source._id}`;
      const entry: Source = this.index.get(source._id) ?? { _id: source._id, uuid };
      for (const key of INDEXED) entry[key] = source[key];
      this.index.set(source._id, entry);
    }
  }
}
