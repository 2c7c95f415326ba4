import { type ApplicationV2, instances, type RenderOptions } from "../apps/application.ts";
import { closest } from "../apps/dom.ts";
import { CONFIG, expose, ui } from "../core/globals.ts";
import { changesTo, Hooks } from "../core/hooks.ts";
import { onKey } from "../core/keybindings.ts";
import { registerSheet } from "../documents/sheet-registry.ts";
import { fromUuid } from "../documents/uuid.ts";
import { mountMap } from "../map/index.ts";
import { ChatLog } from "./chat-log.ts";
import { CombatTracker } from "./combat-tracker.ts";
import { ActiveEffectConfig, JournalEntrySheet, RollTableSheet, SceneConfig } from "./core-sheets.ts";
import { ActorDirectory, CompendiumDirectory, ItemDirectory, WorldDirectory } from "./directories.ts";
import { Hotbar } from "./hotbar.ts";
import { byId, drawNotification, onPointerOver, tooltip } from "./overlays.ts";
import { ProseMirror } from "./prose-mirror.ts";
import { Settings } from "./settings-panel.ts";
import { SceneNavigation } from "./top-bar.ts";
import { Tour } from "./tour.ts";

CONFIG.ui.combat = CombatTracker;

function changeTab(tab: string): void {
  byId("sidebar").dataset.tab = tab;
  for (const button of byId("sidebar-tabs").querySelectorAll("button"))
    button.ariaPressed = String(button.dataset.tab === tab);
}

async function onClick(event: Event): Promise<void> {
  const tab = closest(event, "#sidebar-tabs button")?.dataset.tab;
  if (tab) changeTab(tab);
  const linked = await fromUuid(closest(event, "a[data-link]")?.dataset.uuid);
  await (linked?.sheet ?? linked?.parent?.sheet)?.render({ force: true });
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === "Enter") closest(event, "#sidebar a.entry-name")?.click();
  if (event.key !== "Escape") return onKey(event);
  // As in Foundry, Escape first leaves a form control, and then closes every window.
  const focused = closest(event, "input, select, textarea");
  if (focused) focused.blur();
  else for (const app of instances.values()) if (app.hasFrame) void app.close({ closeKey: true });
}

export function drawInterface(): void {
  customElements.define("prose-mirror", ProseMirror);
  registerSheet("ActiveEffect", ActiveEffectConfig);
  registerSheet("JournalEntry", JournalEntrySheet);
  registerSheet("Scene", SceneConfig);
  registerSheet("RollTable", RollTableSheet);
  Object.assign(ui, {
    nav: new SceneNavigation().follow([...changesTo("Scene"), "canvasReady", "updateWorldTime"]),
    compendium: new CompendiumDirectory().follow([]),
    actors: new ActorDirectory({ id: "actors", documentName: "Actor" }).follow(changesTo("Actor")),
    items: new ItemDirectory({ id: "items", documentName: "Item" }).follow(changesTo("Item")),
    tables: new WorldDirectory({ id: "tables", documentName: "RollTable" }).follow(changesTo("RollTable")),
    combat: new (CONFIG.ui.combat as typeof CombatTracker)().follow([
      ...changesTo("Combat", "Combatant", "ActiveEffect"),
      "canvasReady",
    ]),
    settings: new Settings().follow(changesTo("Setting")),
    chat: new ChatLog().follow([]),
    hotbar: new Hotbar().follow(changesTo("User", "Macro")),
  });
  new Tour().follow(
    changesTo("User", "Actor", "Item", "Scene", "Token", "Combat", "Combatant", "ChatMessage"),
  );
  expose("game.tooltip", tooltip);
  ui.notifications.draw = drawNotification;
  ui.notifications.log.forEach(drawNotification);
  changeTab("compendium");
  // On a narrow screen the sidebar lies over the windows, so it makes way for one that opens.
  Hooks.on(
    "renderApplicationV2",
    (app: ApplicationV2, _element: unknown, _context: unknown, { force }: RenderOptions) => {
      if (force && app.hasFrame) document.body.classList.remove("sidebar-open");
    },
  );
  addEventListener("click", (event) => void onClick(event));
  addEventListener("pointerover", onPointerOver);
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKey);
  mountMap(byId("board"));
}
