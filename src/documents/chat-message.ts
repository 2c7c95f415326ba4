import { cardOf } from "../chat/card.ts";
import { concealment } from "../chat/speaker.ts";
import { report } from "../notify.ts";
import { refuse } from "../rules/refusal.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    ChatMessage: typeof PackMessage<ChatMessage.SubType>;
  }
  interface ConfiguredChatMessage<SubType extends ChatMessage.SubType> {
    document: PackMessage<SubType>;
  }
}

export class PackMessage<
  SubType extends ChatMessage.SubType = ChatMessage.SubType,
> extends ChatMessage<SubType> {
  /** After Foundry's own step, which applies the roll mode. */
  protected override async _preCreate(
    ...details: Parameters<ChatMessage["_preCreate"]>
  ): Promise<boolean | void> {
    if ((await super._preCreate(...details)) === false) return false;
    if (this.isRoll || cardOf(this)) this.updateSource(concealment(this));
  }

  /** Deleting a blind roll that waits for the GM would be a way out of its failure. */
  protected override async _preDelete(
    ...details: Parameters<ChatMessage["_preDelete"]>
  ): Promise<boolean | void> {
    const card = cardOf(this);
    if (card?.kind === "retrieval" && card.pending && !game.user.isGM) return report(refuse("gmOnly")).ok;
    return super._preDelete(...details);
  }

  /** Foundry tells everyone that private dice were rolled, which would give away that something hidden was drawn. */
  override get visible(): boolean {
    const isShutOut = this.whisper.length > 0 && !this.isAuthor && !this.whisper.includes(game.user.id);
    return super.visible && !(isShutOut && cardOf(this));
  }
}
