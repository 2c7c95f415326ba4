import { PackEffect } from "./active-effect.ts";
import { PackActor } from "./actor.ts";
import { PackMessage } from "./chat-message.ts";
import { PackCombat } from "./combat.ts";
import { PackCombatant } from "./combatant.ts";
import { PackItem } from "./item.ts";
import { PackItems } from "./items.ts";
import { PackJournalEntry } from "./journal-entry.ts";
import { withNullOptions } from "./null-options.ts";
import { PackScene } from "./scene.ts";
import { PackTokenDocument } from "./token.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    ActiveEffect: typeof PackEffect<ActiveEffect.SubType>;
    Actor: typeof PackActor<Actor.SubType>;
    ChatMessage: typeof PackMessage<ChatMessage.SubType>;
    Combat: typeof PackCombat<Combat.SubType>;
    Combatant: typeof PackCombatant<Combatant.SubType>;
    Item: typeof PackItem<Item.SubType>;
    Token: typeof PackTokenDocument;
  }
  interface ConfiguredActor<SubType extends Actor.SubType> {
    document: PackActor<SubType>;
  }
  interface ConfiguredChatMessage<SubType extends ChatMessage.SubType> {
    document: PackMessage<SubType>;
  }
  interface ConfiguredItem<SubType extends Item.SubType> {
    document: PackItem<SubType>;
  }
}

export function registerDocuments(): void {
  for (const { prototype } of [PackActor, PackItem]) withNullOptions(prototype);
  CONFIG.Actor.documentClass = PackActor;
  CONFIG.Item.documentClass = PackItem;
  CONFIG.Item.collection = PackItems;
  CONFIG.Token.documentClass = PackTokenDocument;
  CONFIG.Scene.documentClass = PackScene;
  CONFIG.Combat.documentClass = PackCombat;
  CONFIG.Combatant.documentClass = PackCombatant;
  CONFIG.ChatMessage.documentClass = PackMessage;
  CONFIG.JournalEntry.documentClass = PackJournalEntry;
  CONFIG.ActiveEffect.documentClass = PackEffect;
}
