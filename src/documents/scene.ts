import { sceneCopy } from "../commands/holders/copies.ts";
import { keepTemplates } from "../commands/holders/link-triggers.ts";
import { awaitOrSkip, orElse } from "../fallback.ts";

/** A scene's tokens are created and deleted with it, and then pass through none of their own class's methods. */
export class PackScene extends Scene {
  protected override async _preDelete(...details: Parameters<Scene["_preDelete"]>): Promise<boolean | void> {
    if ((await super._preDelete(...details)) === false) return false;
    if (!this.pack) await awaitOrSkip("Scene#_preDelete", () => keepTemplates(this.tokens.contents));
  }

  static override createDocuments<Temporary extends boolean | undefined = undefined>(
    data: (Scene.Implementation | Scene.CreateData)[] = [],
    operation?: foundry.abstract.Document.Database.CreateOperation<Scene.Database.Create<Temporary>>,
  ): Promise<Scene.TemporaryIf<Temporary>[]> {
    const copies = (): typeof data => data.map((entry) => sceneCopy(entry, !!operation?.keepId));
    return super.createDocuments(orElse("Scene.createDocuments", copies, data), operation);
  }
}
