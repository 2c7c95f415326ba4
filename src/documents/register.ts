import { onEach } from "../hooks.ts";
import { PackEffect } from "./active-effect.ts";
import { PackActor } from "./actor.ts";
import { PackMessage } from "./chat-message.ts";
import { closeStaleSheets } from "./closed-sheets.ts";
import { PackCombat } from "./combat.ts";
import { allActors } from "./find.ts";
import { registerFormat, upgradeWorld } from "./format/format.ts";
import { MIGRATIONS } from "./format/migrations.ts";
import { repairArrivingTokens } from "./inventory/repair-tokens.ts";
import { recoverTransfers } from "./inventory/transfers.ts";
import { shareUndoOffers } from "./inventory/undo-history.ts";
import { registerItemPiles } from "./item-piles.ts";
import { PackItem } from "./item.ts";
import { PackItems } from "./items.ts";
import { linkMounts } from "./link-triggers.ts";
import { interruptTargets } from "./play/attack.ts";
import { registerStatuses } from "./play/statuses.ts";
import { enqueue } from "./requests/queue.ts";
import { listenForRequests } from "./requests/requests.ts";
import { lapseDraws } from "./retrieval/lapse.ts";
import { trackRiders } from "./riders.ts";
import { PackScene } from "./scene.ts";
import { reportBrokenRuleset } from "./setup/ruleset.ts";
import { guardTemplates } from "./template-guard.ts";
import { PackTokenDocument } from "./token.ts";

function registerClasses(): void {
  CONFIG.Actor.documentClass = PackActor;
  CONFIG.Item.documentClass = PackItem;
  CONFIG.Item.collection = PackItems;
  CONFIG.Token.documentClass = PackTokenDocument;
  CONFIG.Scene.documentClass = PackScene;
  CONFIG.Combat.documentClass = PackCombat;
  CONFIG.ChatMessage.documentClass = PackMessage;
  CONFIG.ActiveEffect.documentClass = PackEffect;
  // On generation 13 an item's effects would otherwise be copied to its actor, and apply wherever the item is.
  CONFIG.ActiveEffect.legacyTransferral = false;
}

function registerHooks(): void {
  // Foundry prepares no actor again when a setting changes.
  Hooks.on("packAndPace.rulesChanged", () => allActors().forEach((actor) => actor.reset()));
  onEach(["ready", "packAndPace.rulesChanged"], reportBrokenRuleset);
  closeStaleSheets();
  guardTemplates();
  repairArrivingTokens();
  Hooks.on("createChatMessage", interruptTargets);
  Hooks.on("deleteCombatant", lapseDraws);
  Hooks.on("deleteCombat", ({ combatants }) => combatants.forEach(lapseDraws));
  Hooks.on("updateCombat", ({ started, combatants }) => {
    if (!started) combatants.forEach(lapseDraws);
  });
}

function openWorld(): void {
  void enqueue(async () => {
    await upgradeWorld(MIGRATIONS);
    return { ok: true };
  });
  trackRiders();
  recoverTransfers();
  listenForRequests();
  shareUndoOffers();
  void linkMounts();
}

export function registerDocuments(): void {
  registerFormat();
  registerClasses();
  registerHooks();
  registerStatuses();
  registerItemPiles();
  Hooks.once("ready", openWorld);
}
