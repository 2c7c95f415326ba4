import { leavePiles } from "./inventory/ground.ts";
import { MovingTokenDocument } from "./movement/token-document.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Token: typeof PackTokenDocument;
  }
}

export class PackTokenDocument extends MovingTokenDocument {
  /** What a token put on the ground must outlast it. */
  protected static override async _preDeleteOperation(
    documents: TokenDocument.Implementation[],
    operation: TokenDocument.Database.Delete,
    user: User.Implementation,
  ): Promise<boolean | void> {
    if ((await super._preDeleteOperation(documents, operation, user)) === false) return false;
    for (const token of documents) if (!(await leavePiles(token))) return false;
  }
}
