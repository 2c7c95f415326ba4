import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths.ts";

export interface Translations {
  [key: string]: string | Translations;
}

function merge(into: Translations, from: Translations, path: string): void {
  for (const [key, value] of Object.entries(from)) {
    const present = into[key];
    if (present === undefined) into[key] = value;
    else if (typeof present === "object" && typeof value === "object")
      merge(present, value, `${path}${key}.`);
    else throw new Error(`The language key ${path}${key} is defined twice.`);
  }
}

/** Joins the files of `lang/<language>/`, one for each feature, into the one file that Foundry reads. */
export function readLanguage(language: string): Translations {
  const folder = join(ROOT, "lang", language);
  const translations: Translations = {};
  for (const file of readdirSync(folder).sort()) {
    merge(translations, JSON.parse(readFileSync(join(folder, file), "utf8")) as Translations, "");
  }
  return translations;
}

/** The key of every text. A text with plural forms, of which one is `other`, has one key for them all. */
export function keysOf(translations: Translations): string[] {
  return Object.entries(translations).flatMap(([key, value]) =>
    typeof value === "string" || isPlural(value) ? [key] : keysOf(value).map((inner) => `${key}.${inner}`),
  );
}

function isPlural(group: Translations): boolean {
  return "other" in group && Object.keys(group).every((form) => /^(zero|one|two|few|many|other)$/.test(form));
}
