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

/** Every text, with its key. A text with plural forms, of which one is `other`, has one key for them all. */
function textsOf(translations: Translations, prefix: string = ""): [string, string | Translations][] {
  return Object.entries(translations).flatMap(([key, value]) =>
    typeof value === "string" || isPlural(value)
      ? [[prefix + key, value]]
      : textsOf(value, `${prefix}${key}.`),
  );
}

export function keysOf(translations: Translations): string[] {
  return textsOf(translations).map(([key]) => key);
}

/** The names of the details that each text needs. One with plural forms needs `count`, which picks among them. */
export function placeholdersOf(translations: Translations): [key: string, names: string[]][] {
  return textsOf(translations).map(([key, text]) => {
    const all = typeof text === "string" ? text : `{count} ${JSON.stringify(text)}`;
    return [key, all.match(/(?<=\{)\w+(?=\})/g) ?? []];
  });
}

function isPlural(group: Translations): boolean {
  return "other" in group && Object.keys(group).every((form) => /^(zero|one|two|few|many|other)$/.test(form));
}
