import { SYSTEM_ID } from "../id.ts";
import { registerFight } from "./fight/register.ts";
import type { DragData } from "./inventory/drag.ts";
import { dropOnToken } from "./inventory/drop.ts";
import { registerMovement } from "./movement/register.ts";
import { registerParty } from "./party/register.ts";
import { registerSetup } from "./setup/register.ts";
import { FigureSheet } from "./sheet/figure-sheet.ts";
import { GearSheet, redrawContainerSheets } from "./sheet/item-sheet.ts";
import { StashSheet } from "./sheet/stash-sheet.ts";
import { registerHelpers } from "./templates.ts";
import { openWindows } from "./windows.ts";

function registerSheets(): void {
  const { Actors, Items } = foundry.documents.collections;
  const options = { makeDefault: true, label: "PACKPACE.Sheet.label" };
  Actors.registerSheet(SYSTEM_ID, FigureSheet as never, { ...options, types: ["character", "creature"] });
  Actors.registerSheet(SYSTEM_ID, StashSheet as never, { ...options, types: ["stash"] });
  Items.registerSheet(SYSTEM_ID, GearSheet as never, options);
}

/** Foundry takes Tab and Space for the map, unless the focus is in a form's control. */
function keepKeys(event: KeyboardEvent): void {
  if (event.key === "Tab" || event.key === " ") event.stopPropagation();
}

export function registerApps(): void {
  registerHelpers();
  registerSheets();
  redrawContainerSheets();
  Hooks.on(
    "dropCanvasData",
    (_canvas, data, event) => !dropOnToken(data as DragData & { x: number; y: number }, event ?? {}),
  );
  Hooks.on("packAndPace.rulesChanged", () => openWindows(SYSTEM_ID).forEach((app) => void app.render()));
  Hooks.on("renderApplicationV2", (_app, element) => {
    if (element.classList.contains(SYSTEM_ID)) element.addEventListener("keydown", keepKeys);
  });
  registerFight();
  registerMovement();
  registerParty();
  registerSetup();
}
