import { orElse, orSkip } from "../../fallback.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { budgetFor } from "../../queries/movement/budget.ts";
import { type ExtraMove, PURCHASES } from "../../queries/movement/labels.ts";
import { onTokenHud } from "../dom.ts";
import { MOVEMENT_CONTROLS } from "./buttons.ts";
import { addHudButtons } from "./hud.ts";
import { addScaleChoice } from "./scene-scale.ts";
import { keepMovementShown } from "./sheet-feature.ts";

/** False if nothing is bought, which leaves the key to modules. In combat the user is told why. */
function buyByKey(purchase: ExtraMove): boolean {
  const [token, other] = canvas.tokens?.controlled ?? [];
  const budget = token && !other ? budgetFor(token.document) : null;
  if (!budget) return false;
  const offer = budget[purchase];
  if (!budget.combatTurn && !(offer.ok && offer.dice)) return false;
  orSkip("Movement key", () => MOVEMENT_CONTROLS[purchase].run(budget.actor));
  return offer.ok;
}

/** B is for "buy". The modules Rideable and Carousel Combat Tracker have M and N, with and without Shift. */
function registerKeys(): void {
  for (const purchase of PURCHASES) {
    const modifiers = purchase === "sprint" ? ["Shift"] : [];
    game.keybindings.register(SYSTEM_ID, MOVEMENT_CONTROLS[purchase].action, {
      name: textKey(`Move.${purchase}`),
      hint: textKey("Move.keyHint"),
      editable: [
        { key: "KeyB", modifiers: modifiers as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS[] },
      ],
      onDown: () => orElse("Movement key", () => buyByKey(purchase), false),
    });
  }
}

export function registerMovement(): void {
  registerKeys();
  keepMovementShown();
  Hooks.on("renderSceneConfig", (app, element) =>
    orSkip("Scene configuration", () => addScaleChoice(app.document, element)),
  );
  onTokenHud(addHudButtons);
}
