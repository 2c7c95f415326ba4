import { tokenCopy } from "../commands/holders/copies.ts";
import { leaveScene } from "../commands/holders/leave-scene.ts";
import { allowsLinkChange, keepTemplates } from "../commands/holders/link-triggers.ts";
import { faceOnlyFoe, limitRotation } from "../commands/movement/turning.ts";
import { isOwnWrite } from "../data/own-write.ts";
import { awaitOrSkip, orElse, orSkip, withFallback } from "../fallback.ts";
import { lightWithGear } from "../queries/token-light.ts";
import { isMovedByHand, isUndo, MovingTokenDocument } from "./moving-token.ts";

/** By the id of each token that a paste or a teleport deletes: the UUID of the token that replaces it. */
type Replacing = { replacements?: Record<string, string> };

export class PackTokenDocument extends MovingTokenDocument {
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    orSkip("Token#prepareDerivedData", () => Object.assign(this.light, lightWithGear(this)));
  }

  /** A token that Ctrl+Z brings back is the original, so it is not treated as a copy. */
  static override createDocuments<Temporary extends boolean | undefined = undefined>(
    data: (TokenDocument.Implementation | TokenDocument.CreateData)[] = [],
    operation?: foundry.abstract.Document.Database.CreateOperation<TokenDocument.Database.Create<Temporary>>,
  ): Promise<TokenDocument.TemporaryIf<Temporary>[]> {
    const copies = (): typeof data => (isUndo(operation) ? data : data.map(tokenCopy));
    return super.createDocuments(orElse("Token.createDocuments", copies, data), operation);
  }

  protected static override async _preUpdateOperation(
    documents: TokenDocument.Implementation[],
    operation: TokenDocument.Database.Update,
    user: User.Implementation,
  ): Promise<boolean | void> {
    const changesTo = ({ id }: TokenDocument.Implementation): TokenDocument.UpdateData =>
      operation.updates.find((update) => update?._id === id) ?? {};
    for (const token of documents) {
      const changes = changesTo(token);
      const allows = (): Promise<boolean> => allowsLinkChange(token, changes, operation);
      if (!(await withFallback("Token._preUpdateOperation", allows, async () => true))) return false;
    }
    if ((await super._preUpdateOperation(documents, operation, user)) === false) return false;
    if (isOwnWrite(operation)) return;
    for (const token of documents) {
      orSkip("Token._preUpdateOperation", () => {
        if (isMovedByHand(token, changesTo(token))) faceOnlyFoe(token, changesTo(token));
        limitRotation(token, changesTo(token));
      });
    }
  }

  /** What a token put on the ground must outlast it. */
  protected static override async _preDeleteOperation(
    documents: TokenDocument.Implementation[],
    operation: TokenDocument.Database.Delete & Replacing,
    user: User.Implementation,
  ): Promise<boolean | void> {
    if ((await super._preDeleteOperation(documents, operation, user)) === false) return false;
    if (isOwnWrite(operation)) return;
    for (const token of documents) {
      const leave = (): Promise<boolean> => leaveScene(token, operation.replacements?.[token.id ?? ""]);
      if (!(await withFallback("Token._preDeleteOperation", leave, async () => true))) return false;
    }
    await awaitOrSkip("Token._preDeleteOperation", () => keepTemplates(documents));
  }
}
