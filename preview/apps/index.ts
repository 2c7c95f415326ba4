import { expose, exposeAll } from "../core/globals.ts";
import { ApplicationV2, instances } from "./application.ts";
import { DialogV2 } from "./dialog.ts";
import { saveDataToFile } from "./dom.ts";
import { TextEditor } from "./enrich.ts";
import { HandlebarsApplicationMixin } from "./handlebars.ts";
import "./helpers.ts";
import { ActorSheetV2, DocumentSheetV2, ItemSheetV2 } from "./sheets.ts";
import { handlebars, loadTemplates, renderTemplate } from "./templates.ts";

export function installApplications(): void {
  expose("Handlebars", handlebars);
  expose("foundry.utils.saveDataToFile", saveDataToFile);
  exposeAll("foundry.applications", {
    instances,
    api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
    handlebars: { loadTemplates, renderTemplate },
    sheets: { ActorSheetV2, ItemSheetV2 },
    ux: { TextEditor },
  });
}
