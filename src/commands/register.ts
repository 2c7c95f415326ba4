import { onEach } from "../hooks.ts";
import { allActors } from "../queries/actors.ts";
import { trackBurdens } from "../queries/burdens.ts";
import { trackLights } from "../queries/light.ts";
import { trackOccupancy } from "../queries/space/occupancy.ts";
import { enqueue } from "../writer/queue.ts";
import { listenForRequests } from "../writer/requests.ts";
import { registerSequel } from "../writer/sequel.ts";
import { applyHitToOwn } from "./combat/damage-card.ts";
import { dropBurdensOfFallen } from "./combat/falling.ts";
import { interruptTargets } from "./combat/interruptions.ts";
import { finishLettingGo } from "./combat/lifting.ts";
import { numberFoes } from "./combat/numbering.ts";
import { keepMovingSide } from "./combat/phases.ts";
import { registerStatuses } from "./combat/statuses.ts";
import { timeEffects } from "./combat/timed-effects.ts";
import { followOldCombats } from "./combat/wounds.ts";
import { forgetDeletedHolders } from "./growth/treasure.ts";
import { keepBondsOfUnlinked, linkMounts } from "./holders/link-triggers.ts";
import { guardTemplates } from "./holders/template-guard.ts";
import { followPlacedParty } from "./journey/trip.ts";
import { burnLights } from "./light/burn.ts";
import { followRoundTime } from "./light/round-time.ts";
import { keepTrainsTogether } from "./movement/following.ts";
import { repairArrivingTokens } from "./plain-writes/repair-tokens.ts";
import { clearHalfDrawn } from "./retrieval/clear-half-drawn.ts";
import { MIGRATIONS } from "./setup/migrations.ts";
import { reportBrokenRuleset } from "./setup/ruleset.ts";
import { upgradeWorld } from "./setup/upgrade-world.ts";
import { shareUndoOffers } from "./undo/history.ts";

function registerHooks(): void {
  // Foundry prepares no actor again when a setting changes.
  Hooks.on("packAndPace.rulesChanged", () => allActors().forEach((actor) => actor.reset()));
  onEach(["ready", "packAndPace.rulesChanged"], reportBrokenRuleset);
  trackOccupancy();
  followRoundTime();
  keepMovingSide();
  numberFoes();
  forgetDeletedHolders();
  followOldCombats();
  guardTemplates();
  repairArrivingTokens();
  Hooks.on("createChatMessage", interruptTargets);
  Hooks.on("createChatMessage", applyHitToOwn);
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
  trackBurdens();
  keepTrainsTogether();
  followPlacedParty();
  dropBurdensOfFallen();
  keepBondsOfUnlinked();
  listenForRequests();
  finishLettingGo();
  shareUndoOffers();
  trackLights();
  burnLights();
  timeEffects();
  void linkMounts();
}

export function registerCommands(): void {
  registerSequel();
  registerHooks();
  registerStatuses();
  Hooks.once("ready", openWorld);
}
