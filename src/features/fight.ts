import { publish } from "../api.ts";
import { registerCards } from "../apps/fight/cards.ts";
import { FormulaEditor, setFormulas } from "../apps/fight/formulas.ts";
import { keepTurnsShown } from "../apps/fight/refresh.ts";
import { addFightButtons, dropOnHotbar, useItem } from "../apps/fight/shortcuts.ts";
import { activeFormulas, registerFormulaSetting } from "../data/formulas.ts";
import { PackEffect } from "../documents/active-effect.ts";
import { PackActor } from "../documents/actor.ts";
import { PackMessage } from "../documents/chat-message.ts";
import { PackCombat } from "../documents/combat.ts";
import { PackItem } from "../documents/item.ts";
import { addMethods } from "../documents/methods.ts";
import { attack, attackUnarmed, interruptTargets } from "../documents/play/attack.ts";
import { rollAbility, rollSkill } from "../documents/play/checks.ts";
import { applyDamage, rollDamage } from "../documents/play/damage.ts";
import { getRollData } from "../documents/play/dice.ts";
import { registerStatuses } from "../documents/play/statuses.ts";
import { lapseDraws } from "../documents/retrieval/lapse.ts";
import { open, retrieve } from "../documents/retrieval/retrieve.ts";
import { confirmRoll, finishDrawing, putBack } from "../documents/retrieval/settle.ts";
import { resetTurn, setTurnLeft, spend, takeBack, turnStatus } from "../documents/turn/activities.ts";
import { abandonTask, continueTask, startTask, suspendTasks } from "../documents/turn/tasks.ts";
import { SYSTEM_ID } from "../id.ts";

function registerMethods(): void {
  addMethods(PackActor, { turnStatus, spend, takeBack, setTurnLeft, resetTurn });
  addMethods(PackActor, { startTask, continueTask, suspendTasks, abandonTask });
  addMethods(PackActor, { rollAbility, attackUnarmed, applyDamage, getRollData });
  addMethods(PackItem, { retrieve, open, finishDrawing, putBack, attack, rollDamage, rollSkill });
  publish({ activeFormulas, setFormulas, confirmRoll, useItem });
}

function registerHooks(): void {
  Hooks.on("createChatMessage", interruptTargets);
  Hooks.on("deleteCombatant", lapseDraws);
  Hooks.on("deleteCombat", ({ combatants }) => combatants.forEach(lapseDraws));
  Hooks.on("updateCombat", ({ started, combatants }) => {
    if (!started) combatants.forEach(lapseDraws);
  });
  Hooks.on("hotbarDrop", (_bar, data, slot) => !dropOnHotbar(data as object, Number(slot)));
  Hooks.on("renderTokenHUD", (app, element) => {
    if (app.object) addFightButtons(app.object.document, element);
  });
}

export function registerFight(): void {
  CONFIG.Combat.documentClass = PackCombat;
  CONFIG.ChatMessage.documentClass = PackMessage;
  CONFIG.ActiveEffect.documentClass = PackEffect;
  // On generation 13 an item's effects would otherwise be copied to its actor, and apply wherever the item is.
  CONFIG.ActiveEffect.legacyTransferral = false;
  registerFormulaSetting();
  game.settings.registerMenu(SYSTEM_ID, "formulaEditor", {
    name: "PACKPACE.Formulas.title",
    label: "PACKPACE.Formulas.open",
    hint: "PACKPACE.Formulas.hint",
    icon: "fa-solid fa-dice",
    type: FormulaEditor,
    restricted: true,
  });
  registerStatuses();
  registerMethods();
  registerHooks();
  registerCards();
  keepTurnsShown();
}
