import { SYSTEM_ID } from "../id.ts";
import type { DragData } from "./inventory/drag.ts";
import { dropOnToken } from "./inventory/drop.ts";
import { FigureSheet } from "./sheet/figure-sheet.ts";
import { GearSheet, redrawContainerSheets } from "./sheet/item-sheet.ts";
import { StashSheet } from "./sheet/stash-sheet.ts";
import { registerHelpers } from "./templates.ts";

function registerSheets(): void {
  const { Actors, Items } = foundry.documents.collections;
  const options = { makeDefault: true, label: "PACKPACE.Sheet.label" };
  Actors.registerSheet(SYSTEM_ID, FigureSheet as never, { ...options, types: ["character", "creature"] });
  Actors.registerSheet(SYSTEM_ID, StashSheet as never, { ...options, types: ["stash"] });
  Items.registerSheet(SYSTEM_ID, GearSheet as never, options);
}

export function registerApps(): void {
  registerHelpers();
  registerSheets();
  redrawContainerSheets();
  Hooks.on(
    "dropCanvasData",
    (_canvas, data, event) => !dropOnToken(data as DragData & { x: number; y: number }, event ?? {}),
  );
  Hooks.on("packAndPace.rulesChanged", () => {
    for (const app of foundry.applications.instances.values()) {
      if (app.options.classes.includes("pack-and-pace") && app.rendered) void app.render();
    }
  });
}
