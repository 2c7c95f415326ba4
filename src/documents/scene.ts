import { sceneCopy } from "./copies.ts";

export class PackScene extends Scene {
  /** The tokens of a new scene are created with it, and pass through none of their own class's methods. */
  static override createDocuments<Temporary extends boolean | undefined = undefined>(
    data: (Scene.Implementation | Scene.CreateData)[] = [],
    operation?: foundry.abstract.Document.Database.CreateOperation<Scene.Database.Create<Temporary>>,
  ): Promise<Scene.TemporaryIf<Temporary>[]> {
    return super.createDocuments(
      data.map((entry) => sceneCopy(entry, !!operation?.keepId)),
      operation,
    );
  }
}
