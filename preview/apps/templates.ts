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

export async function getTemplate(path: string, id = path): Promise<Handlebars.TemplateDelegate> {
  try {
    return (id === path && templates.get(path)) || registerTemplate(path, await host.read(path), id);
  } catch (error) {
    violation("template", `${path} cannot be loaded`);
    throw error;
  }
}

export async function loadTemplates(paths: string[] | Record<string, string>): Promise<unknown[]> {
  const named = Array.isArray(paths) ? paths.map((path) => [path, path] as const) : Object.entries(paths);
  return Promise.all(named.map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path: string, context: Data = {}): Promise<string> {
  const template = await getTemplate(path);
  try {
    return template(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
  } catch (error) {
    violation("template", `${path}: ${(error as Error).message}`);
    throw error;
  }
}
