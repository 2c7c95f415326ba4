import { Collection } from "./core/collection.ts";
import { CONFIG, configOf, expose, exposeAll, host } from "./core/globals.ts";
import { Hooks } from "./core/hooks.ts";
import { Localization } from "./core/i18n.ts";
import { keybindings, keyboard } from "./core/keybindings.ts";
import { Notifications } from "./core/notifications.ts";
import { Settings } from "./core/settings.ts";
import { socket } from "./core/socket.ts";
import * as utils from "./core/utils.ts";
import * as fields from "./data/fields.ts";
import { DataModel, TypeDataModel } from "./data/model.ts";
import { ForcedDeletion, ForcedReplacement } from "./data/operators.ts";
import { applyMode } from "./dice/modes.ts";
import { Roll } from "./dice/roll.ts";
import { ActiveEffect, ActiveEffectTypeDataModel } from "./documents/active-effect.ts";
import { Actor } from "./documents/actor.ts";
import { ChatMessage } from "./documents/chat-message.ts";
import { Actors, Items } from "./documents/collections.ts";
import { Pack } from "./documents/compendium.ts";
import { Combat } from "./documents/combat.ts";
import { Combatant } from "./documents/combatant.ts";
import { Document, registerDocument } from "./documents/document.ts";
import { Item } from "./documents/item.ts";
import * as minor from "./documents/minor.ts";
import { RollTable, TableResult } from "./documents/roll-table.ts";
import { Level, Scene } from "./documents/scene.ts";
import { User, Users } from "./documents/user.ts";
import { fromUuid, fromUuidSync } from "./documents/uuid.ts";
import { getDocuments, modifyBatch } from "./documents/writing.ts";

/** Lays out the names that a system sees. */
export function installApi(): void {
  const { isPlain: isPlainObject, lineage: _, ...common } = utils;
  const documents = [Actor, Item, ActiveEffect, Scene, Combat, Combatant, ChatMessage, User];
  for (const cls of [...documents, ...Object.values(minor), RollTable, TableResult, Level])
    registerDocument(cls);

  const getDocumentClass = (name: string): unknown => configOf(name).documentClass;
  exposeAll("", { Hooks, Roll, fromUuid, fromUuidSync, getDocumentClass });
  exposeAll("foundry", {
    utils: { ...common, isPlainObject, Collection, fromUuid, fromUuidSync, getDocumentClass },
    abstract: { DataModel, TypeDataModel, Document },
    "data.fields": { ...fields },
    "documents.modifyBatch": modifyBatch,
    "documents.collections": { Actors, Items, CompendiumCollection: Pack },
  });
  exposeAll("game", {
    version: "14.368",
    userId: host.userId,
    modules: new Collection(),
    packs: new Collection(),
    collections: new Collection(),
    settings: new Settings(),
    i18n: new Localization(),
    socket,
    keybindings,
    keyboard,
  });
  expose("ui.notifications", new Notifications());
  expose("CONFIG.Combat.initiative", { formula: null, decimals: 2 });
  expose("CONFIG.Actor.trackableAttributes", {});
  expose("CONFIG.DatabaseBackend", { get: getDocuments });
  // The page replaces these with the chat log and the Actors directory.
  expose("ui.chat", undefined);
  expose("ui.actors", undefined);
  expose("CONFIG.sounds.dice", "sounds/dice.ogg");
  CONFIG.Dice.rolls.push(Roll);
  exposeAll("", {
    _del: new ForcedDeletion(),
    _replace: ForcedReplacement.create,
    "foundry.data.operators": { ForcedDeletion, ForcedReplacement },
    "foundry.data.ActiveEffectTypeDataModel": ActiveEffectTypeDataModel,
    "CONFIG.User.collection": Users,
    "CONFIG.ActiveEffect.dataModels.base": ActiveEffectTypeDataModel,
    "CONFIG.ActiveEffect.expiryAction": "update",
    "ChatMessage.applyMode": applyMode,
  });
}
