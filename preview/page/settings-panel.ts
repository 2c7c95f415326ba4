import { closest, FormDataExtended } from "../apps/dom.ts";
import { game } from "../core/globals.ts";
import { keybindings } from "../core/keybindings.ts";
import type { Data } from "../store/protocol.ts";
import { Panel, partsFrom } from "./panel.ts";

export class Settings extends Panel {
  static PARTS = partsFrom("settings");
  static override DEFAULT_OPTIONS: Data = {
    id: "settings",
    classes: ["sidebar-tab"],
    actions: {
      openMenu(event: Event): unknown {
        const menu = game.settings.menus.get(closest(event, "[data-key]")?.dataset.key ?? "");
        return menu && new menu.type().render({ force: true });
      },
    },
  };

  override async _prepareContext(): Promise<Data> {
    const { isGM } = game.user;
    const settings = [...game.settings.settings]
      .filter(([, { config, scope }]) => config && (isGM || scope !== "world"))
      .map(([id, each]) => ({
        ...each,
        id,
        type: each.type === Boolean ? "checkbox" : "text",
        value: game.settings.get(each.namespace, each.key),
      }));
    const menus = [...game.settings.menus].filter(([, { restricted }]) => isGM || !restricted);
    return { rootId: this.id, settings, menus: Object.fromEntries(menus), shortcuts: shortcuts() };
  }

  override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("change", ({ target }) => {
      const { form, name } = target as HTMLInputElement;
      const setting = game.settings.settings.get(name);
      if (form && setting)
        void game.settings.set(setting.namespace, setting.key, new FormDataExtended(form).object[name]);
    });
  }
}

function shortcuts(): Data[] {
  const own = [...keybindings.actions].filter(([id]) => !id.startsWith("core."));
  return own.flatMap(([, { name, editable = [] }]) =>
    editable.map(({ key, modifiers = [] }) => ({
      name,
      keys: [...modifiers, key.replace(/^(Key|Digit)/, "")].join(" + "),
    })),
  );
}
