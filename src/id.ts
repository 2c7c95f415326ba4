import type { TemplateName, TextKey } from "./names.generated.ts";

export const SYSTEM_ID = "pack-and-pace";

/** The whole key of a text, for where Foundry translates it itself, as in a setting's name or a window's title. */
export function textKey(key: TextKey): string {
  return `PACKPACE.${key}`;
}

/** One of the system's templates by its name, or a module's by its address. */
export type Template = TemplateName | `modules/${string}`;

/** The address of a template. It has no leading slash, so that a route prefix works. */
export function templatePath(name: Template): string {
  return name.startsWith("modules/") ? name : `systems/${SYSTEM_ID}/templates/${name}.hbs`;
}

/** The image that a new actor or item of a type starts with. */
export function defaultIcon(type: string): string {
  return `systems/${SYSTEM_ID}/icons/default/${type}.svg`;
}
