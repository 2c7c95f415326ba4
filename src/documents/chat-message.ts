import { cardOf } from "../chat/card.ts";
import { concealment } from "../chat/speaker.ts";
import { orElse, orRefuse } from "../fallback.ts";
import { report } from "../notify.ts";
import { refuse } from "../rules/refusal.ts";

export class PackMessage<
  SubType extends ChatMessage.SubType = ChatMessage.SubType,
> extends ChatMessage<SubType> {
  /** After Foundry's own step, which applies the roll mode. */
  protected override async _preCreate(
    ...details: Parameters<ChatMessage["_preCreate"]>
  ): Promise<boolean | void> {
    if ((await super._preCreate(...details)) === false) return false;
    return orRefuse("ChatMessage#_preCreate", () => {
      if (this.isRoll || cardOf(this)) this.updateSource(concealment(this));
      return true;
    });
  }

  /** Deleting a blind roll that waits for the GM would be a way out of its failure. */
  protected override async _preDelete(
    ...details: Parameters<ChatMessage["_preDelete"]>
  ): Promise<boolean | void> {
    const allows = (): boolean => {
      const card = cardOf(this);
      return card?.kind !== "retrieval" || !card.pending || report(refuse("gmOnly")).ok;
    };
    return (game.user.isGM || orRefuse("ChatMessage#_preDelete", allows)) && super._preDelete(...details);
  }

  /** Foundry tells everyone that private dice were rolled, which would give away that something hidden was drawn. */
  override get visible(): boolean {
    // A GM who whispers a card to players alone has a fuller one of their own.
    const isOwn = this.isAuthor && !game.user.isGM;
    const isShutOut = this.whisper.length > 0 && !isOwn && !this.whisper.includes(game.user.id);
    const isCard = (): boolean => !!cardOf(this);
    return super.visible && !(isShutOut && orElse("ChatMessage#visible", isCard, true));
  }
}
