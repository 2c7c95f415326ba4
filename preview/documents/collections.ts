import { Collection } from "../core/collection.ts";
import { configOf } from "../core/globals.ts";
import { deepClone, isPlain, mergeObject } from "../core/utils.ts";
import { violation } from "../core/violations.ts";
import type { Data, Source } from "../store/protocol.ts";
import type { Pack } from "./compendium.ts";
import type { Document } from "./document.ts";
import { registerSheet, type SheetClass, type SheetOptions } from "./sheet-registry.ts";

export class WorldCollection<D extends Document> extends Collection<D> {
  static documentName = "";

  constructor(readonly documentName: string) {
    super();
  }

  static registerSheet(_scope: string, cls: SheetClass, options?: SheetOptions): void {
    registerSheet(this.documentName, cls, options);
  }

  get documentClass(): typeof Document {
    return configOf(this.documentName).documentClass;
  }

  /** Adds a stored document, or sets it aside if it is invalid. Not part of Foundry's API. */
  load(source: Source): void {
    try {
      this.set(source._id, new this.documentClass(source) as D);
    } catch (error) {
      violation("data", `${this.documentName} ${source._id} cannot be loaded: ${String(error)}`);
    }
  }

  fromCompendium(document: Document | Data, options: Data = {}): Data {
    const { keepId = false, clearFolder = false, clearSort = true, clearOwnership = true } = options;
    const data = isPlain(document) ? deepClone(document) : document.toObject();
    if (!isPlain(document) && document.pack)
      data._stats = { ...(data._stats as Data), compendiumSource: document.uuid };
    if (!keepId) delete data._id;
    if (clearFolder) delete data.folder;
    if (clearSort) delete data.sort;
    if (clearOwnership) delete data.ownership;
    delete data.active;
    return data;
  }

  /** What the sidebar does with a document that is dropped on it from elsewhere. Not part of Foundry's API. */
  async takeDrop(dragData: Data): Promise<unknown> {
    const document = await this.documentClass.fromDropData(dragData);
    if (document.collection === this) return document;
    // Whether Foundry leaves the id on is not known, and without it the original is harder to tell.
    const data = { ...document.toObject(), _id: null, folder: null };
    if (document.pack) mergeObject(data, { "_stats.compendiumSource": document.uuid });
    return this.documentClass.create(data, { fromCompendium: !!document.pack });
  }

  async importFromCompendium(
    pack: Pack,
    id: string,
    changes: Data = {},
    options: Data = {},
  ): Promise<unknown> {
    const document = await pack.getDocument(id);
    if (!document) throw new Error(`The pack ${pack.collection} holds no document ${id}`);
    return this.documentClass.create({ ...this.fromCompendium(document, options), ...changes }, options);
  }
}

export class Actors extends WorldCollection<Document> {
  static override documentName = "Actor";
}

export class Items extends WorldCollection<Document> {
  static override documentName = "Item";
}
