import { flagCopy } from "../commands/plain-writes/copies.ts";
import { isItem } from "../data/adapter.ts";
import { orSkip } from "../fallback.ts";

/** The world's Items. */
export class PackItems extends foundry.documents.collections.Items {
  override fromCompendium<
    Options extends foundry.documents.abstract.WorldCollection.FromCompendiumOptions | undefined,
  >(
    document: Item.Implementation | Item.CreateData,
    options?: Options,
  ): foundry.documents.abstract.WorldCollection.FromCompendiumReturnType<"Item", Options> {
    const data = super.fromCompendium(document, options);
    if (isItem(document)) orSkip("Items#fromCompendium", () => flagCopy(data, document));
    return data;
  }
}
