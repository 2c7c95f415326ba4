import type { TemplateName, TextKey } from "./names.generated.ts";

export const SYSTEM_ID = "pack-and-pace";

/** The whole key of a text, for where Foundry translates it itself, as in a setting's name or a window's title. */
export function textKey(key: TextKey): string {
  return `PACKPACE.${key}`;
}

/** The address of one of the system's templates. It has no leading slash, so that a route prefix works. */
export function templatePath(name: TemplateName): string {
  return `systems/${SYSTEM_ID}/templates/${name}.hbs`;
}

/** The image that a new actor or item of a type starts with. */
export function defaultIcon(type: string): string {
  return `systems/${SYSTEM_ID}/icons/default/${type}.svg`;
}
