import { expose, exposeAll } from "../core/globals.ts";
import { DocumentSheetConfig } from "../documents/sheet-registry.ts";
import { ApplicationV2, instances } from "./application.ts";
import { cleanHTML } from "./clean.ts";
import { DialogV2 } from "./dialog.ts";
import { FormDataExtended, saveDataToFile } from "./dom.ts";
import { DragDrop } from "./drag-drop.ts";
import { TextEditor } from "./enrich.ts";
import { HandlebarsApplicationMixin } from "./handlebars.ts";
import "./helpers.ts";
import { ActorSheetV2, DocumentSheetV2, ItemSheetV2 } from "./sheets.ts";
import { getTemplate, handlebars, loadTemplates, renderTemplate } from "./templates.ts";

export function installApplications(): void {
  expose("Handlebars", handlebars);
  exposeAll("foundry.utils", { cleanHTML, saveDataToFile });
  exposeAll("foundry.applications", {
    instances,
    api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
    apps: { DocumentSheetConfig },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    sheets: { ActorSheetV2, ItemSheetV2 },
    ux: { DragDrop, FormDataExtended, TextEditor },
  });
}
