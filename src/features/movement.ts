import { PURCHASE_CONTROLS } from "../apps/movement/buttons.ts";
import { postSteps, showSteps } from "../apps/movement/diagram.ts";
import { addHudButtons } from "../apps/movement/hud.ts";
import { keepMovementShown } from "../apps/movement/refresh.ts";
import { addScaleChoice } from "../apps/movement/scene-scale.ts";
import { drawReach } from "../canvas/reach.ts";
import { registerCanvas } from "../canvas/register.ts";
import { registerMovementSettings } from "../data/movement-settings.ts";
import { ZoneData } from "../data/zone.ts";
import { PackActor } from "../documents/actor.ts";
import { addMethods } from "../documents/methods.ts";
import { movementBudget } from "../documents/movement/budget.ts";
import { moveAgain, sprint } from "../documents/movement/purchase.ts";
import { PackTokenDocument } from "../documents/token.ts";
import { SYSTEM_ID } from "../id.ts";

function registerKeys(): void {
  for (const [purchase, { action, key, run }] of Object.entries(PURCHASE_CONTROLS)) {
    game.keybindings.register(SYSTEM_ID, action, {
      name: `PACKPACE.Move.${purchase}`,
      hint: "PACKPACE.Move.keyHint",
      editable: [{ key }],
      onDown: () => {
        const [token, other] = canvas.tokens?.controlled ?? [];
        if (!token?.actor || other) return false;
        void run(token.actor);
        return true;
      },
    });
  }
}

export function registerMovement(): void {
  CONFIG.Token.documentClass = PackTokenDocument;
  Object.assign(CONFIG.RegionBehavior.dataModels, { zone: ZoneData });
  Object.assign(CONFIG.RegionBehavior.typeIcons, { zone: "fa-solid fa-draw-polygon" });
  addMethods(PackActor, { moveAgain, sprint, movementBudget, showSteps, postSteps });
  registerMovementSettings(drawReach);
  registerCanvas();
  registerKeys();
  keepMovementShown();
  Hooks.on("renderSceneConfig", (app, element) => addScaleChoice(app.document, element));
  Hooks.on("renderTokenHUD", (app, element) => {
    if (app.object) addHudButtons(app.object.document, element, () => app.rendered && app.render());
  });
}
