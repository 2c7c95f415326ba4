import { registerHelpers } from "./templates.ts";

export function registerApps(): void {
  registerHelpers();
  Hooks.on("packAndPace.rulesChanged", () => {
    for (const app of foundry.applications.instances.values()) {
      if (app.options.classes.includes("pack-and-pace")) void app.render();
    }
  });
}
