import { DialogV2 } from "../apps/dialog.ts";
import { configOf, game, host } from "../core/globals.ts";
import type { Scene } from "../documents/scene.ts";
import type { Data } from "../store/protocol.ts";
import { address, addressWith, USERS } from "./address.ts";
import { control } from "./line.ts";
import { Panel, partsFrom } from "./panel.ts";

/** The world's time. Foundry shows none and has no button that moves it, which is the job of the system's Clock. */
function describeTime(worldTime: number): string {
  const time = new Date(worldTime * 1000).toISOString().slice(-13, -5);
  return `Day ${Math.floor(worldTime / 86_400) + 1}, ${time}`;
}

function setTheme(theme: string): void {
  for (const each of ["light", "dark"]) document.body.classList.toggle(`theme-${each}`, each === theme);
}

export class SceneNavigation extends Panel {
  static PARTS = partsFrom("top-bar");
  static override DEFAULT_OPTIONS: Data = {
    id: "top-bar",
    tag: "header",
    actions: {
      viewScene: (_event: Event, { dataset }: HTMLElement) => game.scenes.get(dataset.sceneId)?.view(),
      async createScene(): Promise<void> {
        const content = `<label>Name <input type="text" name="name" autofocus></label>
          <label class="checkbox"><input type="checkbox" name="active" checked> Activate it for everyone</label>`;
        const data = await DialogV2.input({ window: { title: "Create Scene" }, content });
        if (!data) return;
        const { documentClass } = configOf("Scene");
        const scene = (await documentClass.create({ name: data.name || "Scene" })) as Scene;
        await (data.active ? scene.activate() : scene.view());
        await scene.sheet?.render({ force: true });
      },
      toggleSidebar: () => document.body.classList.toggle("sidebar-open"),
      toggleTheme(): void {
        const theme = document.body.matches(".theme-dark") ? "light" : "dark";
        host.storage.setItem("theme", theme);
        setTheme(theme);
      },
      async reset(): Promise<void> {
        const content = "<p>Discard every change to this world, and start again?</p>";
        if (await DialogV2.confirm({ window: { title: "Reset the preview" }, content }))
          control({ reset: true });
      },
    },
  };

  override async _prepareContext(): Promise<Data> {
    const { system, user, scenes } = game;
    const playerTab = addressWith("user", "player1");
    return {
      system,
      user,
      scenes: scenes.contents,
      viewed: scenes.viewed,
      address,
      users: USERS,
      playerTab,
      clock: describeTime(game.time.worldTime),
    };
  }

  override async _onFirstRender(): Promise<void> {
    setTheme(address.theme ?? host.storage.getItem("theme") ?? "dark");
    this.element.addEventListener("change", ({ target }) => {
      const { name, value } = target as HTMLSelectElement;
      location.assign(addressWith(name, value));
    });
  }
}
