import { onTokenHud } from "../dom.ts";
import { addRollMenu } from "../hazards/roll-menu.ts";
import { registerMenu } from "../windows.ts";
import { FormulaEditor } from "./formulas.ts";
import { addCombatButtons } from "./hud.ts";
import { registerAttackKey } from "./quick-attack.ts";
import { keepAimsShown } from "./refresh-aims.ts";
import { keepTurnsShown } from "./refresh.ts";
import { dropOnHotbar } from "./shortcuts.ts";
import { letSkullMarkFallen } from "./skull.ts";
import { followTurns } from "./turn-start.ts";

export function registerCombat(): void {
  registerMenu("formulaEditor", FormulaEditor, "fa-solid fa-dice");
  keepTurnsShown();
  keepAimsShown();
  followTurns();
  letSkullMarkFallen();
  registerAttackKey();
  addRollMenu();
  Hooks.on("hotbarDrop", (_bar, data, slot) => !dropOnHotbar(data as object, Number(slot)));
  onTokenHud(addCombatButtons);
}
