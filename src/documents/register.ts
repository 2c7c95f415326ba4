import { closeStaleSheets } from "../apps/sheet/closed-sheets.ts";
import { interruptTargets } from "../commands/combat/attack.ts";
import { registerStatuses } from "../commands/combat/statuses.ts";
import { linkMounts } from "../commands/inventory/holders/link-triggers.ts";
import { guardTemplates } from "../commands/inventory/holders/template-guard.ts";
import { repairArrivingTokens } from "../commands/inventory/plain-writes/repair-tokens.ts";
import { shareUndoOffers } from "../commands/inventory/undo-history.ts";
import { clearHalfDrawn } from "../commands/retrieval/clear-half-drawn.ts";
import { MIGRATIONS } from "../commands/setup/migrations.ts";
import { reportBrokenRuleset } from "../commands/setup/ruleset.ts";
import { upgradeWorld } from "../commands/setup/upgrade-world.ts";
import { onEach } from "../hooks.ts";
import { registerItemPiles } from "../integrations/item-piles.ts";
import { registerFormat } from "../migrations/format.ts";
import { allActors } from "../queries/actors.ts";
import { trackRiders } from "../queries/riders.ts";
import { recoverTransfers } from "../writer/items/recovery.ts";
import { enqueue } from "../writer/queue.ts";
import { listenForRequests } from "../writer/requests.ts";
import { PackEffect } from "./active-effect.ts";
import { PackActor } from "./actor.ts";
import { PackMessage } from "./chat-message.ts";
import { PackCombat } from "./combat.ts";
import { PackItem } from "./item.ts";
import { PackItems } from "./items.ts";
import { PackScene } from "./scene.ts";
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
  Hooks.on("deleteCombatant", clearHalfDrawn);
  Hooks.on("deleteCombat", ({ combatants }) => combatants.forEach(clearHalfDrawn));
  Hooks.on("updateCombat", ({ started, combatants }) => {
    if (!started) combatants.forEach(clearHalfDrawn);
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
