import { cardOf } from "../chat/card.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    ChatMessage: typeof PackMessage<ChatMessage.SubType>;
  }
}

export class PackMessage<
  SubType extends ChatMessage.SubType = ChatMessage.SubType,
> extends ChatMessage<SubType> {
  /** Foundry tells everyone that private dice were rolled, which would give away that something hidden was drawn. */
  override get visible(): boolean {
    const isShutOut = this.whisper.length > 0 && !this.isAuthor && !this.whisper.includes(game.user.id);
    return super.visible && !(isShutOut && cardOf(this));
  }
}
