// Most of the time of a page's first sheet goes on work that is done only once: fetching templates, compiling them
// (which Handlebars does at first use), compiling our own code, and finding fonts. So a page does that work while it
// is idle, by drawing the parts of a sheet that nobody sees.
import { FORESEEN } from "../../commands/pending/gestures.ts";
import { SYSTEM_ID, templatePath } from "../../id.ts";
import { element } from "../dom.ts";
import { InventoryPane } from "../inventory/pane.ts";
import { drawRow, rowSourceIn } from "../rows/source.ts";
import type { ActorPart, ActorSheetState } from "./actor-sheet.ts";
import { FigureSheet } from "./figure-sheet.ts";

function idle(): Promise<unknown> {
  return new Promise((resolve) => requestIdleCallback(resolve));
}

/** A character that is never saved. A real one might be secret, or have thousands of items. */
function sampleState(): ActorSheetState {
  const { randomID } = foundry.utils;
  const items = ["weapon", "container", "coin"].map((type) => ({ _id: randomID(), name: type, type }));
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  const data = { _id: randomID(), name: SYSTEM_ID, type: "character", ownership, items };
  const actor = new Actor.implementation(data as Actor.CreateData);
  const pane = new InventoryPane({ actor, redraw: () => {}, showWhatIf: () => {} });
  return { actor, editable: true, rootId: SYSTEM_ID, seen: FORESEEN, pane, planned: null, tabs: () => ({}) };
}

async function rehearsePart(part: ActorPart, state: ActorSheetState): Promise<void> {
  await idle();
  const view = await part.view(state);
  if (!view) return;
  await idle();
  const context = { ...state, view, part: { template: templatePath(part.template) } };
  const html = await foundry.applications.handlebars.renderTemplate(templatePath("sheet/part"), context);
  await idle();
  const source = rowSourceIn(view);
  const rows = source?.lists
    .flat()
    .map((row) => drawRow(source.template, { view: source.shared }, source.viewOf(row)));
  if (part.tab && part.tab !== "inventory") return;
  // It is laid out, and gone again before the browser can paint it.
  const page = element("div", { className: `${SYSTEM_ID} pp-sheet`, innerHTML: html }, ...(rows ?? []));
  document.body.appendChild(page).getBoundingClientRect();
  page.remove();
}

/** Each step waits for idle time of its own, so that none holds up the user or the map. */
export async function rehearseSheet(): Promise<void> {
  // Safari has no idle callbacks.
  if (!("requestIdleCallback" in globalThis)) return;
  await idle();
  // A module's view may not expect an actor that is not in the world.
  const parts = Object.values(FigureSheet.SECTIONS).filter(
    ({ template }) => !template.startsWith("modules/"),
  );
  const templates = new Set(parts.flatMap(({ template, partials = [] }) => [template, ...partials]));
  await foundry.applications.handlebars.loadTemplates([...templates.add("sheet/part")].map(templatePath));
  await idle();
  const state = sampleState();
  for (const part of parts) await rehearsePart(part, state);
}
