import { expose, exposeAll } from "../core/globals.ts";
import { DocumentSheetConfig } from "../documents/sheet-registry.ts";
import { TextEditor } from "./enrich.ts";
import "./helpers.ts";
import { getTemplate, handlebars, loadTemplates, renderTemplate } from "./templates.ts";

export function installApplications(): void {
  expose("Handlebars", handlebars);
  exposeAll("foundry.applications", {
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    apps: { DocumentSheetConfig },
    ux: { TextEditor },
  });
}
