import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { keysOf, placeholdersOf, readLanguage, type Translations } from "./language.ts";
import { ROOT } from "./paths.ts";

const TARGET = join(ROOT, "src", "names.generated.ts");

function union(name: string, comment: string, members: readonly string[]): string {
  return `/** ${comment} */\nexport type ${name} =${members.map((each) => `\n  | ${JSON.stringify(each)}`).join("")};\n`;
}

/** A ruleset's vocabulary has its own wording for some keys, so a key needs the details of every wording. */
function placeholderTable(translations: Translations): string {
  const needed = new Map<string, Set<string>>();
  for (const [path, names] of placeholdersOf(translations)) {
    const key = /^PACKPACE\.(?:Vocabulary\.\w+\.)?(.*)/.exec(path)?.[1];
    if (key && names.length > 0) needed.set(key, new Set([...(needed.get(key) ?? []), ...names]));
  }
  const rows = [...needed].map(([key, names]) => `  "${key}": "${[...names].join('" | "')}";\n`);
  return `/** The details that a text needs, for each that needs any. */\nexport interface Placeholders {\n${rows.join("")}}\n`;
}

/** The compiler does not read templates, so their keys are repeated here. One that is not written out fails too. */
function keysInTemplates(names: readonly string[]): string {
  const keys = names.flatMap((name) => {
    const source = readFileSync(join(ROOT, "templates", `${name}.hbs`), "utf8");
    return Array.from(source.matchAll(/pp-text\s+["']?([^\s"'}]+)/g), ([, key]) => JSON.stringify(key));
  });
  const members = [...new Set(keys)].map((key) => `\n  | Known<${key}>`).join("");
  return `type Known<Key extends TextKey> = Key;\nexport type KeyInTemplate =${members};\n`;
}

/** Writes the names of the English texts and of the templates as types, so that a wrong name fails the type check. */
export function writeNames(): void {
  const english = readLanguage("en");
  const keys = keysOf(english)
    .filter((key) => key.startsWith("PACKPACE.") && !key.startsWith("PACKPACE.Vocabulary."))
    .map((key) => key.slice("PACKPACE.".length));
  const templates = readdirSync(join(ROOT, "templates"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".hbs"))
    .map((path) => path.replaceAll(sep, "/").replace(/\.hbs$/, ""));
  const text = [
    "// Made by tools/write-names.ts on each check and build. Do not edit.\n",
    union("TextKey", "A key under `PACKPACE` in `lang/en/`.", keys),
    placeholderTable(english),
    union("TemplateName", "A file under `templates/`, without its ending.", templates.sort()),
    keysInTemplates(templates),
  ].join("\n");
  // The watch mode would take a rewrite for an edit, and build for ever.
  if (!existsSync(TARGET) || readFileSync(TARGET, "utf8") !== text) writeFileSync(TARGET, text);
}
