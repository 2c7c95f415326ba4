import { watchGestures } from "../commands/pending/gestures.ts";
import { orSkip } from "../fallback.ts";
import { oncePerWrite } from "../hooks.ts";
import { formatMass, formatNumber, textAt } from "../i18n.ts";
import { SYSTEM_ID, textKey } from "../id.ts";
import type { TextKey } from "../names.generated.ts";
import type { Details } from "../rules/refusal.ts";
import { registerBurdens } from "./burdens/sheet-feature.ts";
import { registerCards } from "./cards.ts";
import { registerCombat } from "./combat/register.ts";
import { registerClock } from "./delve/register.ts";
import { returnFocus, takeFocus, watchFocus } from "./focus.ts";
import { type DragData, watchDrags } from "./inventory/drag.ts";
import { dropOnToken } from "./inventory/drop.ts";
import { keepPendingShown, keepUndoShown } from "./inventory/pending.ts";
import { followClock } from "./light/clock.ts";
import { registerLoot } from "./loot/register.ts";
import { registerMovement } from "./movement/register.ts";
import { watchPage } from "./pages.ts";
import { registerParty } from "./party/register.ts";
import { redrawSoon } from "./redraw.ts";
import { registerSetup } from "./setup/register.ts";
import { CreatureSheet } from "./sheet/creature-sheet.ts";
import { FigureSheet } from "./sheet/figure-sheet.ts";
import { GearSheet, redrawContainerSheets } from "./sheet/item-sheet.ts";
import { closeStaleSheets, keepFiguresShown } from "./sheet/refresh.ts";
import { rehearseSheet } from "./sheet/rehearsal.ts";
import { StashSheet } from "./sheet/stash-sheet.ts";
import { openWindows, PackWindow, type Sheet } from "./windows.ts";

/** Helpers are global in Foundry, hence the prefix. Each returns plain text, which Handlebars then escapes. */
function registerHelpers(): void {
  Handlebars.registerHelper({
    "pp-text": (key: TextKey, { hash }: { hash: Details }) =>
      textAt(key, Object.keys(hash).length > 0 ? hash : undefined),
    "pp-mass": (pounds: number) => formatMass(pounds),
    "pp-number": (value: number) => formatNumber(value),
  });
}

function registerSheets(): void {
  const { Actors, Items } = foundry.documents.collections;
  const options = { makeDefault: true, label: textKey("Sheet.label") };
  Actors.registerSheet(SYSTEM_ID, FigureSheet as never, { ...options, types: ["character"] });
  Actors.registerSheet(SYSTEM_ID, CreatureSheet as never, { ...options, types: ["creature"] });
  Actors.registerSheet(SYSTEM_ID, StashSheet as never, { ...options, types: ["stash"] });
  Items.registerSheet(SYSTEM_ID, GearSheet as never, options);
}

/** Foundry takes Tab and Space for the map, unless the focus is in a form's control. */
function keepKeys(event: KeyboardEvent): void {
  const isOnControl = !(event.target as HTMLElement).matches(".window-content");
  if (event.key === "Tab" || (event.key === " " && isOnControl)) event.stopPropagation();
}

function watch(page: Document): void {
  watchPage(page);
  watchFocus(page);
  watchDrags(page);
}

function registerWindows(): void {
  Hooks.on("openDetachedWindow", (_id, { document }) => watch(document));
  Hooks.on("renderApplicationV2", (app, element, _context, options) => {
    watch(element.ownerDocument);
    if (element.classList.contains(SYSTEM_ID)) element.addEventListener("keydown", keepKeys);
    if (options?.force && app.hasFrame) takeFocus(element);
  });
  Hooks.on("closeApplicationV2", ({ id }) => returnFocus(id));
  // Dialogs are left out. Their content is fixed, so drawing one again would only wipe the answer that is being typed.
  const redrawWindows = oncePerWrite(() => {
    for (const app of openWindows(SYSTEM_ID)) if (app instanceof PackWindow) void app.render();
  });
  Hooks.on("packAndPace.settingChanged", () => {
    for (const app of openWindows<Sheet<unknown> | PackWindow>(SYSTEM_ID))
      if ("partIds" in app) redrawSoon(app);
    redrawWindows();
  });
}

export function registerApps(): void {
  registerHelpers();
  registerSheets();
  closeStaleSheets();
  redrawContainerSheets();
  keepFiguresShown();
  keepUndoShown();
  watchGestures();
  keepPendingShown();
  followClock();
  Hooks.once("ready", () => orSkip("ready", rehearseSheet));
  Hooks.on(
    "dropCanvasData",
    (_canvas, data, event) => !dropOnToken(data as DragData & { x: number; y: number }, event ?? {}),
  );
  registerWindows();
  registerCards();
  registerCombat();
  registerMovement();
  registerParty();
  registerClock();
  registerLoot();
  registerBurdens();
  registerSetup();
}
