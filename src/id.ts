export const SYSTEM_ID = "pack-and-pace";

/** The address of one of the system's templates. It has no leading slash, so that a route prefix works. */
export function templatePath(name: string): string {
  return `systems/${SYSTEM_ID}/templates/${name}.hbs`;
}

/** The image that a new actor or item of a type starts with. */
export function defaultIcon(type: string): string {
  return `systems/${SYSTEM_ID}/icons/default/${type}.svg`;
}
