import { Collection } from "../core/collection.ts";
import { configOf, game, host, type Manifest, type PackData } from "../core/globals.ts";
import { getProperty, setProperty } from "../core/utils.ts";
import type { Data, Source } from "../store/protocol.ts";
import type { Document } from "./document.ts";

/** One of the system's packs. They are locked, so nothing here writes to them. */
export class Pack extends Collection<Document> {
  readonly locked = true;
  readonly collection: string;
  readonly documentName: string;
  readonly metadata: Data;
  readonly index = new Collection<Source>();
  readonly folders: Collection<Document>;
  readonly title: string;
  readonly #data: PackData;
  readonly #ownership: Record<string, string> | undefined;

  constructor(entry: Manifest["packs"][number], data: PackData) {
    super();
    this.collection = `${game.system.id}.${entry.name}`;
    this.documentName = entry.type;
    this.title = host.generation >= 14 ? game.i18n.localize(entry.label) : entry.label;
    this.metadata = { ...entry, id: this.collection, packageName: game.system.id, packageType: "system" };
    const Folder = configOf("Folder").documentClass;
    this.folders = new Collection(
      data.folders.map((folder) => [folder._id, new Folder(folder, { pack: this.collection })]),
    );
    this.#data = data;
    this.#ownership = entry.ownership;
    this.#indexFields(["_id", "name", "img", "type", "sort", "folder"]);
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

  getUuid(id: string): string {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }

  async getIndex({ fields = [] }: { fields?: string[] } = {}): Promise<Collection<Source>> {
    this.#indexFields([...configOf(this.documentName).compendiumIndexFields, ...fields]);
    return this.index;
  }

  async getDocument(id: string): Promise<Document | undefined> {
    const source = this.#data.documents.find(({ _id }) => _id === id);
    if (source && !this.has(id)) this.set(id, new this.documentClass(source, { pack: this.collection }));
    return this.get(id);
  }

  /** A query names values to match, or lists of them under `<path>__in`. */
  async getDocuments(query: Data = {}): Promise<Document[]> {
    const matches = (source: Source): boolean =>
      Object.entries(query).every(([key, wanted]) =>
        [wanted].flat().includes(getProperty(source, key.replace(/__in$/, ""))),
      );
    const documents = await Promise.all(
      this.#data.documents.filter(matches).map(({ _id }) => this.getDocument(_id)),
    );
    return documents.filter((document) => document !== undefined);
  }

  #indexFields(paths: string[]): void {
    for (const source of this.#data.documents) {
      const entry = this.index.get(source._id) ?? { _id: source._id, uuid: this.getUuid(source._id) };
      for (const path of paths) setProperty(entry, path, getProperty(source, path));
      this.index.set(source._id, entry);
    }
  }
}
