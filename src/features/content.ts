import { publish } from "../api.ts";
import { addDirectoryButton, openGearImport } from "../apps/exchange/import-window.ts";
import { HouseRulesEditor } from "../apps/setup/house-rules.ts";
import { registerWelcome, Welcome } from "../apps/setup/welcome.ts";
import { PackActor } from "../documents/actor.ts";
import { exportGear, importGear } from "../documents/gear-lists.ts";
import { addMethods } from "../documents/methods.ts";
import { loadPractice } from "../documents/setup/practice.ts";
import { reportBrokenRuleset, setRuleset } from "../documents/setup/ruleset.ts";
import { SYSTEM_ID } from "../id.ts";

const MENUS = {
  editHouseRules: { type: HouseRulesEditor, icon: "fa-solid fa-scale-balanced" },
  welcome: { type: Welcome, icon: "fa-solid fa-person-hiking" },
};

export function registerContent(): void {
  registerWelcome();
  for (const [key, menu] of Object.entries(MENUS)) {
    const text = `PACKPACE.Settings.${key}`;
    game.settings.registerMenu(SYSTEM_ID, key, {
      ...menu,
      name: `${text}.name`,
      label: `${text}.label`,
      hint: `${text}.hint`,
      restricted: true,
    });
  }
  Hooks.once("ready", reportBrokenRuleset);
  Hooks.on("packAndPace.rulesChanged", reportBrokenRuleset);
  Hooks.on("renderItemDirectory", addDirectoryButton);
  publish({ importGear, exportGear, openGearImport, setRuleset, loadPractice });
  addMethods(PackActor, {
    importGear: (actor: Actor.Implementation, text: string) => importGear(text, actor),
    exportGear,
  });
}
