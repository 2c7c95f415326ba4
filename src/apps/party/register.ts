import { t } from "../../i18n.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { addDirectoryButton } from "../dom.ts";
import { followLight } from "../journey/outlook.ts";
import { openParty } from "./party-window.ts";

export function registerParty(): void {
  followLight();
  game.keybindings.register(SYSTEM_ID, "openParty", {
    name: textKey("Party.title"),
    editable: [
      { key: "KeyP", modifiers: ["Shift" as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS] },
    ],
    onDown: () => {
      void openParty();
      return true;
    },
  });
  Hooks.on("renderActorDirectory", (_app, element) =>
    addDirectoryButton(element, "pp-open-party", "fa-solid fa-people-group", t("Party.title"), openParty),
  );
}
