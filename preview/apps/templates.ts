import Handlebars from "handlebars";
import { host } from "../core/globals.ts";
import { violation } from "../core/violations.ts";
import type { Data } from "../store/protocol.ts";

export const handlebars = Handlebars.create();

const templates = new Map<string, Handlebars.TemplateDelegate>();

export function registerTemplate(path: string, source: string, id = path): Handlebars.TemplateDelegate {
  const template = handlebars.compile(source, { preventIndent: true });
  templates.set(path, template);
  handlebars.registerPartial(id, template);
  return template;
}

async function getTemplate(path: string): Promise<Handlebars.TemplateDelegate> {
  try {
    return templates.get(path) ?? registerTemplate(path, await host.read(path));
  } catch (error) {
    violation("template", `${path} cannot be loaded`);
    throw error;
  }
}

export const loadTemplates = (paths: string[]): Promise<unknown[]> => Promise.all(paths.map(getTemplate));

export async function renderTemplate(path: string, context: Data = {}): Promise<string> {
  const template = await getTemplate(path);
  try {
    return template(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
  } catch (error) {
    violation("template", `${path}: ${(error as Error).message}`);
    throw error;
  }
}
