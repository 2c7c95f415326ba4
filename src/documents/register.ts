import { PackEffect } from "./active-effect.ts";
import { PackActor } from "./actor.ts";
import { PackMessage } from "./chat-message.ts";
import { PackCombat } from "./combat.ts";
import { PackCombatant } from "./combatant.ts";
import { PackItem } from "./item.ts";
import { PackItems } from "./items.ts";
import { PackJournalEntry } from "./journal-entry.ts";
import { PackScene } from "./scene.ts";
import { PackTokenDocument } from "./token.ts";

export function registerDocuments(): void {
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
