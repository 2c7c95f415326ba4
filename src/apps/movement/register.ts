import { orSkip } from "../../fallback.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { PURCHASES } from "../../queries/movement/labels.ts";
import { PURCHASE_CONTROLS } from "./buttons.ts";
import { addHudButtons } from "./hud.ts";
import { keepMovementShown } from "./refresh.ts";
import { addScaleChoice } from "./scene-scale.ts";

function registerKeys(): void {
  for (const purchase of PURCHASES) {
    const { action, key, run } = PURCHASE_CONTROLS[purchase];
    game.keybindings.register(SYSTEM_ID, action, {
      name: textKey(`Move.${purchase}`),
      hint: textKey("Move.keyHint"),
      editable: [{ key }],
      onDown: () => {
        const [token, other] = canvas.tokens?.controlled ?? [];
        const actor = token?.actor;
        if (!actor || other) return false;
        orSkip(action, () => run(actor));
        return true;
      },
    });
  }
}

export function registerMovement(): void {
  registerKeys();
  keepMovementShown();
  Hooks.on("renderSceneConfig", (app, element) =>
    orSkip("Scene configuration", () => addScaleChoice(app.document, element)),
  );
  Hooks.on("renderTokenHUD", (app, element) => {
    const token = app.object?.document;
    if (token) orSkip("Token HUD", () => addHudButtons(token, element, () => app.rendered && app.render()));
  });
}
